#include "coverbake/slide.hpp"

#include "core/geometry.hpp"
#include "core/tiles.hpp"

namespace coverbake {
namespace {

std::size_t segmentCount(const Line& line) { return line.vertices.size() - (line.closed ? 0 : 1); }
std::size_t endOf(const Line& line, std::size_t segment) { return (segment + 1) % line.vertices.size(); }

float segmentLength(const Line& line, std::size_t segment) {
  return distance(line.vertices[segment], line.vertices[endOf(line, segment)]);
}

/// `before` is the length of the earlier segments, and `t` is the fraction of this one.
LinePlace placeOn(const Line& line, std::size_t segment, float before, float t) {
  const std::size_t next = endOf(line, segment);
  const Vec3 a = line.vertices[segment];
  const Vec3 b = line.vertices[next];
  LinePlace place{&line, before + t * distance(a, b), mix(a, b, t), leftOf(normalized(flat(b - a))),
                  std::lerp(line.heights[segment], line.heights[next], t)};
  if (!line.closed && segment == 0 && t == 0) place.end = Side::left;
  if (!line.closed && segment + 1 == segmentCount(line) && t == 1) place.end = Side::right;
  return place;
}

}  // namespace

float lengthOf(const Line& line) {
  float metres = 0;
  for (std::size_t segment = 0; segment < segmentCount(line); ++segment) metres += segmentLength(line, segment);
  return metres;
}

LinePlace nearestPlace(const Line& line, Vec3 place) {
  LinePlace nearest = placeOn(line, 0, 0, 0);
  float before = 0;
  for (std::size_t segment = 0; segment < segmentCount(line); ++segment) {
    const Vec3 a = line.vertices[segment];
    const Vec3 b = line.vertices[endOf(line, segment)];
    const float t = nearestFraction(a, b, place);
    if (distance(mix(a, b, t), place) < distance(nearest.position, place)) nearest = placeOn(line, segment, before, t);
    before += distance(a, b);
  }
  return nearest;
}

std::optional<LinePlace> nearestPlace(const World& world, Vec3 place, float radius, std::uint8_t body) {
  std::optional<LinePlace> nearest;
  if (!inRange(place) || !(radius >= 0)) return nearest;
  forEachTile(world.data(), body, place, radius + kPointOverhang, [&](TileIndex tile) {
    for (const SharedLine& line : world.data().tiles[tile]->lines) {
      const LinePlace found = nearestPlace(*line, place);
      const float gap = distance(found.position, place);
      if (gap <= radius && (!nearest || gap < distance(nearest->position, place))) nearest = found;
    }
  });
  return nearest;
}

LinePlace moveAlong(const LinePlace& from, float leftward) {
  if (from.line == nullptr || !std::isfinite(from.along - leftward)) return from;
  const Line& line = *from.line;
  const float whole = lengthOf(line);
  float along = from.along - leftward;
  if (line.closed && whole > 0) along -= whole * std::floor(along / whole);

  float before = 0;
  for (std::size_t segment = 0;; ++segment) {
    const float metres = segmentLength(line, segment);
    const bool past = along >= before + metres;
    if (!past || segment + 1 == segmentCount(line))
      return placeOn(line, segment, before, past || metres == 0 ? 1 : std::max(0.0F, (along - before) / metres));
    before += metres;
  }
}

}  // namespace coverbake
