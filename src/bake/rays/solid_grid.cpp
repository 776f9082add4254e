#include "rays/solid_grid.hpp"

#include <numeric>

namespace coverbake::baker {
namespace {

/// Whether a cylinder lies wholly to one side of a triangle's plane.
bool isBesidePlane(const Cylinder& cylinder, const Triangle& triangle) {
  const Vec3 normal = triangle.normal();
  const float extent = cylinder.radius * length(flat(normal)) + cylinder.height / 2 * std::abs(normal.y);
  return std::abs(dot(normal, cylinder.base + kUp * (cylinder.height / 2) - triangle.corners[0])) > extent;
}

bool reachesInto(const Sweep& sweep, Triangle triangle) {
  for (Vec3& corner : triangle.corners) {
    const Vec3 offset = corner - sweep.start;
    corner = {dot(offset, leftOf(sweep.facing)), offset.y, dot(offset, sweep.facing)};
  }
  return !Clipped(triangle)
              .between(&Vec3::y, 0, sweep.height)
              .between(&Vec3::x, -sweep.halfWidth, sweep.halfWidth)
              .between(&Vec3::z, 0, sweep.length)
              .empty();
}

/// Space is cut into thin slices along each axis, and their numbers wrap round. This gives a bit for each slice that a
/// box fills: 16 along X, 16 along Z and 32 along Y.
std::uint64_t slicesOf(const Bounds& box) {
  const auto along = []<class Bits>(float low, float high, Bits all) -> std::uint64_t {
    constexpr double kSlicesPerMetre = 6, kToMakePositive = 1 << 24;
    const auto first = static_cast<std::int64_t>(low * kSlicesPerMetre + kToMakePositive);
    const auto count = static_cast<std::int64_t>(high * kSlicesPerMetre + kToMakePositive) - first + 1;
    constexpr int kSlices = std::numeric_limits<Bits>::digits;
    return count >= kSlices
               ? all
               : std::rotl(static_cast<Bits>(all >> (kSlices - count)), static_cast<int>(first & (kSlices - 1)));
  };
  constexpr std::uint16_t kLevel = 0xffff;
  return along(box.min.x, box.max.x, kLevel) | along(box.min.z, box.max.z, kLevel) << 16U |
         along(box.min.y, box.max.y, ~std::uint32_t{0}) << 32U;
}

bool mayOverlap(std::uint64_t slices, std::uint64_t others) {
  const std::uint64_t both = slices & others;
  return std::min({both & 0xffffU, both & 0xffff'0000U, both >> 32U}) != 0;
}

}  // namespace

inline SolidGrid::Square SolidGrid::squareOf(Vec3 place) const {
  const Vec3 squares = (place - corner_) * squaresPerMetre_;
  return {static_cast<int>(std::clamp(squares.x, 0.0F, static_cast<float>(width_ - 1))),
          static_cast<int>(std::clamp(squares.z, 0.0F, static_cast<float>(depth_ - 1)))};
}

template <class Visit>
void SolidGrid::forEachSquare(const Bounds& box, const Visit& visit) const {
  const Square first = squareOf(box.min);
  const Square last = squareOf(box.max);
  for (int z = first.z; z <= last.z; ++z)
    for (int x = first.x; x <= last.x; ++x) visit(static_cast<std::size_t>(z) * width_ + x);
}

SolidGrid::SolidGrid(const Scenery& scenery, const Bounds& area)
    : scenery_(scenery), corner_(area.empty() ? Vec3{} : area.min) {
  solids_.reserve(scenery.triangles.size());
  for (std::uint32_t i = 0; i < scenery.triangles.size(); ++i)
    if ((layerOf(*scenery.triangles[i].part) & layer::solid) != 0)
      solids_.push_back({scenery.triangles[i].bounds(), kPlain, i});
  for (std::uint32_t model = 0; model < scenery.models.size(); ++model) {
    const PlacedModel& placed = scenery.models[model];
    for (std::uint32_t i = 0; (layerOf(*placed.part) & layer::solid) != 0 && i < placed.model->clusters.size(); ++i)
      solids_.push_back({placed.transform.ofBox(placed.model->clusters[i].bounds), model, i});
  }

  constexpr float kUsualSquare = 2;  // Metres.
  constexpr float kMostAlongSide = 256;
  const Vec3 size = area.empty() ? Vec3{} : area.max - area.min;
  squaresPerMetre_ = 1 / std::max({kUsualSquare, size.x / kMostAlongSide, size.z / kMostAlongSide});
  width_ = static_cast<int>(size.x * squaresPerMetre_) + 1;
  depth_ = static_cast<int>(size.z * squaresPerMetre_) + 1;

  firsts_.resize(static_cast<std::size_t>(width_) * depth_ + 1);
  for (const Solid& solid : solids_) forEachSquare(solid.box, [&](std::size_t square) { ++firsts_[square]; });
  std::inclusive_scan(firsts_.begin(), firsts_.end(), firsts_.begin());
  listed_.resize(firsts_.back());
  slices_.resize(firsts_.back());
  for (std::uint32_t solid = 0; solid < solids_.size(); ++solid) {
    forEachSquare(solids_[solid].box, [&, slices = slicesOf(solids_[solid].box)](std::size_t square) {
      listed_[--firsts_[square]] = solid;
      slices_[firsts_[square]] = slices;
    });
  }
}

/// Offers `test` the triangles whose bounds overlap a box, until it gives true. It may offer one twice.
template <class Test>
bool SolidGrid::anyIn(const Bounds& box, const Test& test) const {
  const auto overlaps = [box](const Bounds& other) {
    const Vec3 before = other.min - box.max;
    const Vec3 after = box.min - other.max;
    return std::max({before.x, before.y, before.z, after.x, after.y, after.z}) <= 0;
  };
  const auto passes = [&](const Solid& solid) {
    if (solid.model == kPlain) return test(scenery_.triangles[solid.index]);
    const PlacedModel& placed = scenery_.models[solid.model];
    const Model::Cluster& cluster = placed.model->clusters[solid.index];
    for (std::size_t i = cluster.first; i < cluster.end; ++i)
      if (const Triangle triangle = placed.triangle(i); overlaps(triangle.bounds()) && test(triangle)) return true;
    return false;
  };
  bool found = false;
  forEachSquare(box, [&, slices = slicesOf(box)](std::size_t square) {
    for (std::uint32_t i = firsts_[square], end = firsts_[square + 1]; i < end && !found; ++i)
      if (mayOverlap(slices, slices_[i])) found = overlaps(solids_[listed_[i]].box) && passes(solids_[listed_[i]]);
  });
  return found;
}

std::optional<SurfaceHit> SolidGrid::intruder(const Cylinder& cylinder, float nearEnough) const {
  const auto rank = [](const SurfaceHit& of) {
    return std::tuple(of.distance, of.part->hash, of.normal.x, of.normal.z);
  };
  std::optional<SurfaceHit> best;
  anyIn(cylinder.bounds(), [&](const Triangle& triangle) {
    // Only what is nearer than the best so far matters.
    const float within = best ? best->distance + kCoincident : cylinder.radius;
    if (isBesidePlane({cylinder.base, within, cylinder.height}, triangle)) return false;
    Clipped slice(triangle);
    if (slice.between(&Vec3::y, cylinder.base.y, cylinder.base.y + cylinder.height).empty()) return false;
    const Vec3 away = flat(cylinder.base - nearestFromAbove(slice.corners(), cylinder.base));
    const SurfaceHit hit{length(away), normalized(away), triangle.part};
    if (hit.distance < cylinder.radius && (!best || rank(hit) < rank(*best))) best = hit;
    return best && best->distance < nearEnough;
  });
  return best;
}

bool SolidGrid::isClear(const Sweep& sweep) const {
  return !anyIn(sweep.bounds().grown(kCoincident),
                [&](const Triangle& triangle) { return reachesInto(sweep, triangle); });
}

}  // namespace coverbake::baker
