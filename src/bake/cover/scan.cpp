#include "cover/scan.hpp"

#include "core/world_data.hpp"

namespace coverbake::baker {
namespace {

constexpr int kColumns = 5;
constexpr int kRows = 6;
constexpr std::size_t kGridRays = std::size_t{kColumns} * kRows;
constexpr float kRayShare = 1.0F / kGridRays;

float blockedShare(const std::array<RayHit, kGridRays>& hits) {
  return static_cast<float>(std::ranges::count_if(hits, &RayHit::operator bool)) / kGridRays;
}

/// Rays square to the obstacle, from shoulder to shoulder and between two heights. The central ones come first.
std::array<Ray, kGridRays> grid(const BodyMetrics& metrics, const Pose& pose, float low, float high) {
  std::array<Ray, kGridRays> rays;
  auto* ray = rays.data();
  // A little short, so that no ray counts a surface that it only just touches.
  const float reach = metrics.coverReach * 0.98F;
  for (const float column : {0.0F, 0.5F, -0.5F, 1.0F, -1.0F})
    for (const float row : {0.8F, 0.6F, 0.4F, 1.0F, 0.2F, 0.0F})
      *ray++ = {pose.at(metrics.shoulder * column, low + (high - low) * row), pose.facing, reach};
  return rays;
}

/// The share that is blocked of as many rays again, no two of them in line. Planks can fall in step with a grid's
/// columns or rows, but not with these.
float scatteredShare(Rays& rays, const BodyMetrics& metrics, const Pose& pose) {
  constexpr std::size_t kStride = 13;  // Near the golden section of the count, and prime to it.
  std::array<Ray, kGridRays> scattered;
  for (std::size_t i = 0; i < kGridRays; ++i) {
    const float across = (static_cast<float>(i) + 0.5F) * kRayShare;
    const float up = (static_cast<float>(i * kStride % kGridRays) + 0.5F) * kRayShare;
    scattered[i] = {pose.at(metrics.shoulder * (2 * across - 1), std::lerp(metrics.shin, metrics.crouchTop, up)),
                    pose.facing, metrics.coverReach};
  }
  return blockedShare(rays.cast(scattered));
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

float heightInColumn(Rays& rays, const BodyMetrics& metrics, const Pose& pose) {
  constexpr std::size_t kBatch = 8;
  constexpr int kStepsInSlit = 6;
  const float step = 0.025F * metrics.heightScale;
  const float knee = 0.5F * metrics.heightScale;
  const auto rayAt = [&](float height) { return Ray{pose.at(0, height), pose.facing, metrics.coverReach}; };
  // A millimetre up, as the tops of things are often at round heights.
  const auto heightOf = [&](int steps) { return knee + step * static_cast<float>(steps) + kCoincident; };

  // Each batch strides as far as a slit allows. Only after a miss are the steps in between tried.
  int top = 0;
  while (heightOf(top) < metrics.heightCap) {
    std::array<Ray, kBatch> strides;
    for (std::size_t i = 0; i < kBatch; ++i) strides[i] = rayAt(heightOf(top + kStepsInSlit * static_cast<int>(i + 1)));
    const auto hits = rays.cast(strides);
    const auto blocked = std::ranges::find(hits, 0U, &RayHit::layer) - hits.begin();
    top += kStepsInSlit * static_cast<int>(blocked);
    if (blocked == kBatch) continue;

    std::array<Ray, kStepsInSlit - 1> between;
    for (int i = 1; i < kStepsInSlit; ++i) between[i - 1] = rayAt(heightOf(top + kStepsInSlit - i));
    const auto inSlit = rays.cast(between);
    const auto highest = std::ranges::find_if(inSlit, &RayHit::operator bool);
    if (highest == inSlit.end()) break;
    top += static_cast<int>(inSlit.end() - highest);
  }
  if (heightOf(top) >= metrics.heightCap) return metrics.heightCap;

  float height = heightOf(top);
  for (const float part : {0.5F, 0.25F})
    if (rays.blocked(rayAt(height + step * part))) height += step * part;
  return height + step / 8;
}

float depthFrom(Rays& rays, const BodyMetrics& metrics, Vec3 face, Vec3 ahead, NameId surface) {
  constexpr int kMostFaces = 8;
  const float cap = 2 * metrics.widthScale;
  // Solids that overlap end at the last of a run of backs.
  std::optional<float> back;
  float depth = 2 * kCoincident;
  for (int faces = 0; faces < kMostFaces && depth < cap; ++faces) {
    const auto hit = rays.surface({face + ahead * depth, ahead, cap - depth});
    const bool leaves = hit && dot(hit->normal, ahead) > 0;
    if (!hit || (back && (!leaves || hit->part->surfaceName != surface))) break;
    if (leaves || hit->part->surfaceName != surface) back = depth + hit->distance;
    depth += hit->distance + 2 * kCoincident;
  }
  if (back) return rounded(*back, kMillimetres);

  // With no back in reach, it is thick if it has a top or a side, and a mere sheet if not.
  const Vec3 inside = face + ahead * (0.1F * metrics.widthScale);
  for (const Vec3 way : {kUp, leftOf(ahead), -leftOf(ahead)}) {
    const auto hit = rays.surface({inside, way, way == kUp ? kMaxCoordinate : cap});
    if (hit && dot(hit->normal, way) > 0) return cap;
  }
  return 0;
}

}  // namespace

Shelter scanCrouched(Rays& rays, const BodyMetrics& metrics, const Pose& pose) {
  const auto scan = grid(metrics, pose, metrics.shin, metrics.crouchTop);
  std::array<std::optional<SurfaceHit>, kGridRays> hits;
  Tally<std::uint64_t> parts;
  Tally<NameId> objects;
  Shelter shelter;
  int blocked = 0;
  for (std::size_t i = 0; i < kGridRays; ++i) {
    const auto& hit = hits[i] = rays.surface(scan[i]);
    if (!hit) continue;
    ++blocked;
    if (scan[i].origin.y - pose.feet.y >= metrics.midBody)
      shelter.toMidBody = std::min(shelter.toMidBody, hit->distance);
    parts.add(hit->part->hash, i);
    objects.add(hit->part->object, i);
  }

  shelter.share = static_cast<float>(blocked) / kGridRays;
  const std::size_t middle = parts.takeLargest().firstRay;
  const std::optional<SurfaceHit>& main = hits[middle];
  if (!main) return shelter;
  shelter.share = std::min(shelter.share, scatteredShare(rays, metrics, pose));
  shelter.part = main->part;
  shelter.ahead = pose.facing;
  shelter.faces.fill(scan[middle].at(main->distance));
  // A stride that changes both column and row.
  for (std::size_t step = 1, found = 1; step < kGridRays && found < shelter.faces.size(); ++step) {
    const std::size_t i = (middle + step * (kRows + 1)) % kGridRays;
    if (const auto& hit = hits[i]; hit && hit->part->hash == main->part->hash)
      shelter.faces[found++] = scan[i].at(hit->distance);
  }
  shelter.distance = main->distance;
  for (Shield& shield : shelter.shields) {
    const auto object = objects.takeLargest();
    shield = {object.key, rounded(static_cast<float>(object.count) * kRayShare, kHundredths)};
  }
  return shelter;
}

float scanUpperBody(Rays& rays, const BodyMetrics& metrics, const Pose& pose) {
  return blockedShare(rays.cast(grid(metrics, pose, metrics.chest, metrics.brow)));
}

float measureHeight(Rays& rays, const BodyMetrics& metrics, const Pose& pose) {
  // The middle column can fall in the gap between two planks.
  float height = 0;
  for (const float column : {0.0F, 0.9F, -0.9F, 0.45F, -0.45F}) {
    height = std::max(height, heightInColumn(rays, metrics, pose.shifted(metrics.shoulder * column)));
    if (height >= metrics.midBody) break;
  }
  return rounded(height, kHundredths);
}

float measureThickness(Rays& rays, const BodyMetrics& metrics, const Shelter& shelter) {
  // The median, since one ray can run along a seam or clip a corner.
  std::array<float, 3> depths{};
  for (std::size_t i = 0; i < depths.size(); ++i) {
    if (i == 2 && depths[0] == depths[1]) return depths[0];
    depths[i] = depthFrom(rays, metrics, shelter.faces[i], shelter.ahead, shelter.part->surfaceName);
  }
  std::ranges::sort(depths);
  return depths[1];
}

}  // namespace coverbake::baker
