#include "cover/stretch.hpp"

#include "cover/rooms.hpp"

namespace coverbake::runtime {
namespace {

/// Metres from a point to the next one on its line, to that side. It is infinite if there is none.
float gapToNeighbour(const WorldData& world, const Candidate& candidate, Side side, float furthest) {
  const Point& point = *candidate.choice.point;
  const PointId id = point.neighbours[indexOf(side)];
  if (id == PointId::none) return kInfinity;
  auto address = findPointIn(world, candidate.address.tile, id);
  if (!address) address = findPointNear(world, id, point.body, point.position, furthest);
  if (!address) return kInfinity;
  const Point& neighbour = world.tiles[address->tile]->points[address->index];
  return neighbour.line == point.line ? distance(point.position, neighbour.position) : kInfinity;
}

}  // namespace

std::optional<float> Stretch::offsetOf(Vec3 feet, const Body& body) const {
  const LinePlace place = nearestPlace(*middle.line, feet);
  if (flatDistance(place.position, feet) > body.radius || std::abs(place.position.y - feet.y) > body.height / 2)
    return std::nullopt;
  float leftward = middle.along - place.along;
  if (middle.line->closed) leftward = std::remainder(leftward, lengthOf(*middle.line));
  const bool within = leftward <= reach[0] + body.radius && -leftward <= reach[1] + body.radius;
  return within ? std::optional(leftward) : std::nullopt;
}

std::optional<Stretch> stretchOf(const Question& question, const Candidate& candidate) {
  const Point& point = *candidate.choice.point;
  const auto& lines = question.world.tiles[candidate.address.tile]->lines;
  const auto found = std::ranges::lower_bound(lines, point.line, {}, &Line::id);
  if (found == lines.end() || (*found)->id != point.line) return std::nullopt;

  const Line& line = **found;
  const LinePlace middle = nearestPlace(line, point.position);
  const float whole = lengthOf(line);
  const float furthest = furthestSlide(question.body);
  Stretch stretch{middle,
                  line.closed ? std::array{whole / 2, whole / 2} : std::array{middle.along, whole - middle.along}};
  for (const Side side : kFlanks) {
    float& reach = stretch.reach[indexOf(side)];
    reach = std::min({reach, furthest, gapToNeighbour(question.world, candidate, side, 2 * furthest) / 2});
  }
  return stretch;
}

}  // namespace coverbake::runtime
