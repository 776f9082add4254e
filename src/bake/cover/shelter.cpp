#include "cover/shelter.hpp"

#include "core/silhouette.hpp"
#include "cover/clearance.hpp"

namespace coverbake::baker {
namespace {

// The grid's columns are in shoulders from the axis, and its rows are fractions of its height. The central ones come
// first.
constexpr std::array kColumns{0.0F, 0.5F, -0.5F, 1.0F, -1.0F};
constexpr std::array kRows{0.8F, 0.6F, 0.4F, 1.0F, 0.2F, 0.0F};
constexpr std::size_t kGridRays = kColumns.size() * kRows.size();
constexpr float kRayShare = 1.0F / kGridRays;

using Grid = std::array<Ray, kGridRays>;

float shareOf(std::size_t rays) { return static_cast<float>(rays) / kGridRays; }

/// Rays square to the obstacle, from shoulder to shoulder and between two heights.
Grid gridBetween(const Criteria& criteria, const Pose& pose, float low, float high) {
  // The rays stop a little short, so that none counts a surface that it only just touches.
  const float reach = criteria.coverReach * 0.98F;
  Grid rays;
  auto* ray = rays.data();
  for (const float column : kColumns)
    for (const float row : kRows)
      *ray++ = {pose.at(criteria.shoulder * column, low + (high - low) * row), pose.facing, reach};
  return rays;
}

/// As many rays again, no two of them in line. Planks can fall in step with a grid's columns or rows, but not with
/// these.
Grid scatteredGrid(const Criteria& criteria, const Pose& pose) {
  constexpr std::size_t kStride = 13;  // This is near the golden section of the count, and prime to it.
  Grid rays;
  for (std::size_t i = 0; i < kGridRays; ++i) {
    const float across = (static_cast<float>(i) + 0.5F) * kRayShare;
    const float up = (static_cast<float>(i * kStride % kGridRays) + 0.5F) * kRayShare;
    rays[i] = {pose.at(criteria.shoulder * (2 * across - 1), std::lerp(criteria.bottom, criteria.top, up)), pose.facing,
               criteria.coverReach};
  }
  return rays;
}

/// Counts rays by what they met, in the order in which things were first met.
template <class Key>
class Tally {
 public:
  struct Entry {
    Key key{};
    int count = 0;
    std::size_t firstRay = 0;
  };

  void add(Key key, std::size_t ray) {
    Entry& entry =
        *std::ranges::find_if(entries_, [&](const Entry& each) { return each.count == 0 || each.key == key; });
    if (entry.count++ == 0) entry = {key, 1, ray};
  }
  Entry takeLargest() { return std::exchange(*std::ranges::max_element(entries_, {}, &Entry::count), {}); }

 private:
  std::array<Entry, kGridRays> entries_{};
};

/// Most bodies are wholly behind one part. The middle of the grid and its four corners are enough to tell that.
std::optional<Obstacle> singleObstacle(Rays& rays, const Grid& grid) {
  constexpr std::array<std::size_t, 5> kMiddleAndCorners{0, 21, 29, 23, 27};
  Obstacle obstacle;
  for (std::size_t i = 0; i < kMiddleAndCorners.size(); ++i) {
    const Ray& ray = grid[kMiddleAndCorners[i]];
    const auto hit = rays.surface(ray);
    if (!hit || (i > 0 && hit->part->hash != obstacle.part->hash)) return std::nullopt;
    if (i == 0) obstacle = {hit->part, {Shield{hit->part->object, 1}}, hit->distance};
    if (i < obstacle.faces.size()) obstacle.faces[i] = ray.at(hit->distance);
  }
  return obstacle;
}

/// The eye of the threat that cover is tested against. It stands near enough to look down over cover that is barely
/// tall enough. Beyond a rim it stands on the ground that is there, which is often above the body's own.
Vec3 testEye(Rays& rays, const Criteria& criteria, const Pose& pose, Vec3 toward) {
  constexpr float kObstacleRangeMetres = 8, kTerrainRangeMetres = 15;
  if (criteria.kind != CoverKind::terrain)
    return pose.feet + toward * (kObstacleRangeMetres * criteria.widthScale) + kUp * criteria.eye;
  const auto beyond = groundNear(rays, pose.feet + toward * criteria.fireLine, criteria.aim);
  const float rise = beyond ? std::max(beyond->place.y - pose.feet.y, 0.0F) : 0;
  return pose.feet + toward * (kTerrainRangeMetres * criteria.widthScale) + kUp * (rise + criteria.eye);
}

}  // namespace

float scanShelter(Rays& rays, const Criteria& criteria, const Pose& pose) {
  const float share = shareOf(rays.blocked(gridBetween(criteria, pose, criteria.bottom, criteria.top)).count());
  return share > 0 ? std::min(share, shareOf(rays.blocked(scatteredGrid(criteria, pose)).count())) : 0;
}

float distanceToMidBody(Rays& rays, const Criteria& criteria, const Pose& pose, float nearEnough) {
  float least = kInfinity;
  for (const Ray& ray : gridBetween(criteria, pose, criteria.bottom, criteria.top))
    if (least > nearEnough && ray.origin.y - pose.feet.y >= criteria.midBody)
      least = std::min(least, rounded(rays.cast(ray).distance, kMillimetres));
  return least;
}

float scanUpperBody(Rays& rays, const Criteria& criteria, const Pose& pose) {
  return shareOf(rays.blocked(gridBetween(criteria, pose, criteria.chest, criteria.brow)).count());
}

bool hidesStandingBody(Rays& rays, const Criteria& criteria, const Pose& pose) {
  return scanUpperBody(rays, criteria, pose) > kLeastUpperBodyShare;
}

bool hidesSilhouette(Rays& rays, const Criteria& criteria, const Pose& pose, float degrees, float reach) {
  const Vec3 toward = pose.facing * std::cos(radians(degrees)) + pose.left() * std::sin(radians(degrees));
  const Vec3 eye = testEye(rays, criteria, pose, toward);
  const auto lineFrom = [&](Vec3 sample) { return Ray{sample, normalized(eye - sample), reach}; };
  const auto samples = silhouette(criteria, pose, criteria.top);
  // All but the last sample fit one small packet, and the last seldom decides.
  std::array<Ray, kSilhouetteSamples - 1> lines;
  std::transform(samples.begin(), samples.end() - 1, lines.begin(), lineFrom);
  const std::size_t seen = (~rays.blocked(lines)).count();
  return seen == kMostSamplesSeen ? rays.blocked(lineFrom(samples.back())) : seen < kMostSamplesSeen;
}

Obstacle identifyObstacle(Rays& rays, const Criteria& criteria, const Pose& pose, float share) {
  const Grid grid = gridBetween(criteria, pose, criteria.bottom, criteria.top);
  if (const auto single = share >= 1 ? singleObstacle(rays, grid) : std::nullopt) return *single;

  std::array<std::optional<SurfaceHit>, kGridRays> hits;
  Tally<std::uint64_t> parts;
  Tally<NameId> objects;
  for (std::size_t i = 0; i < kGridRays; ++i) {
    const auto& hit = hits[i] = rays.surface(grid[i]);
    if (!hit) continue;
    parts.add(hit->part->hash, i);
    objects.add(hit->part->object, i);
  }
  const std::size_t middle = parts.takeLargest().firstRay;
  const std::optional<SurfaceHit>& main = hits[middle];
  if (!main) return {};

  Obstacle obstacle{.part = main->part, .distance = main->distance};
  obstacle.faces.fill(grid[middle].at(main->distance));
  constexpr std::size_t kDiagonalStride = kRows.size() + 1;
  for (std::size_t step = 1, found = 1; step < kGridRays && found < obstacle.faces.size(); ++step) {
    const std::size_t i = (middle + step * kDiagonalStride) % kGridRays;
    if (const auto& hit = hits[i]; hit && hit->part->hash == main->part->hash)
      obstacle.faces[found++] = grid[i].at(hit->distance);
  }
  for (Shield& shield : obstacle.shields) {
    const auto object = objects.takeLargest();
    shield = {object.key, rounded(static_cast<float>(object.count) * kRayShare, kHundredths)};
  }
  return obstacle;
}

}  // namespace coverbake::baker
