#include "cover/measures.hpp"

#include "core/world_data.hpp"

namespace coverbake::baker {
namespace {

// These are metres for a human.
constexpr float kFineStep = 0.025F;
constexpr float kArcReach = 3.5F;

/// A slit of fewer fine steps than this does not end cover.
constexpr int kStepsInSlit = 6;

/// Follows cover from `start` along `way` for up to `cap` metres, and gives how far it goes.
float followCover(Rays& rays, const Criteria& criteria, Vec3 start, Vec3 way, Vec3 facing, float step, float cap) {
  constexpr std::size_t kBatch = 8;
  const auto rayAt = [&](float along) { return Ray{start + way * along, facing, criteria.coverReach}; };
  // The rays go a millimetre further, as things often end at round numbers.
  const auto after = [&](int steps) { return step * static_cast<float>(steps) + kCoincident; };

  // Each batch strides as far as a slit allows. Only after a miss are the steps in between tried.
  int end = 0;
  while (after(end) < cap) {
    std::array<Ray, kBatch> strides;
    for (std::size_t i = 0; i < kBatch; ++i)
      strides[i] = rayAt(std::min(after(end + kStepsInSlit * static_cast<int>(i + 1)), cap + step));
    const int blocked = firstOf(rays.blocked(strides), false);
    end += kStepsInSlit * blocked;
    if (blocked == kBatch) continue;

    std::array<Ray, kStepsInSlit - 1> between;
    for (int i = 1; i < kStepsInSlit; ++i) between[i - 1] = rayAt(after(end + kStepsInSlit - i));
    const auto inSlit = rays.blocked(between);
    if (inSlit.none()) break;
    end += kStepsInSlit - 1 - firstOf(inSlit, true);
  }
  if (after(end) >= cap) return cap;

  float along = after(end);
  for (const float part : {step / 2, step / 4})
    if (rays.blocked(rayAt(along + part))) along += part;
  return along + step / 8;
}

float depthFrom(Rays& rays, const Criteria& criteria, Vec3 face, Vec3 ahead, NameId surface) {
  constexpr int kMostFaces = 8;
  const float cap = criteria.thicknessCap;
  // Solids that overlap end at the last of a run of back faces.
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
  const Vec3 inside = face + ahead * (criteria.radius / 3);
  for (const Vec3 way : {kUp, leftOf(ahead), -leftOf(ahead)}) {
    const auto hit = rays.surface({inside, way, way == kUp ? kMaxCoordinate : cap});
    if (hit && dot(hit->normal, way) > 0) return cap;
  }
  return 0;
}

/// All that a ray passes through of one class of surface.
struct Layer {
  const ClassedPart* part;
  float thickness;  ///< It is 0 for a sheet, which stands for a wall that is thick enough.
};

/// The layers along a ray that meets the first of them at `face`. They end at a gap that a threat could stand in.
std::vector<Layer> layersFrom(Rays& rays, const Criteria& criteria, Vec3 face, Vec3 ahead, Layer first) {
  constexpr int kMostFaces = 16;
  std::vector layers{first};
  NameId last = first.part->surfaceName;
  float end = first.thickness;
  float depth = 0;
  for (int faces = 0; faces < kMostFaces; ++faces) {
    depth += 2 * kCoincident;
    const float reach = std::min(end + 2 * criteria.radius, criteria.thicknessCap) - depth;
    const auto hit = reach > 0 ? rays.surface({face + ahead * depth, ahead, reach}) : std::nullopt;
    if (!hit) break;
    depth += hit->distance;
    const NameId surface = hit->part->surfaceName;
    const bool isMeasured = surface == last && depth < end - 2 * kCoincident;
    if (dot(hit->normal, ahead) > 0 || isMeasured) continue;

    const float thickness = depthFrom(rays, criteria, face + ahead * depth, ahead, surface);
    const auto alike = std::ranges::find(layers, surface, [](const Layer& each) { return each.part->surfaceName; });
    if (alike == layers.end())
      layers.push_back({hit->part, thickness});
    else
      alike->thickness = alike->thickness > 0 && thickness > 0 ? alike->thickness + thickness : 0;
    last = surface;
    end = std::max(end, depth + thickness);
  }
  return layers;
}

}  // namespace

float measureHeight(Rays& rays, const Criteria& criteria, const Pose& pose) {
  const float knee = std::min(0.5F * criteria.heightScale, criteria.lowLean);
  // The middle column can fall in the gap between two planks. These are in shoulders from the axis.
  constexpr std::array kColumns{0.0F, 0.9F, -0.9F, 0.45F, -0.45F};
  float height = 0;
  for (const float column : kColumns) {
    height =
        std::max(height, knee + followCover(rays, criteria, pose.at(criteria.shoulder * column, knee), kUp, pose.facing,
                                            kFineStep * criteria.heightScale, criteria.heightCap - knee));
    if (height >= criteria.midBody) break;
  }
  return rounded(height, kHundredths);
}

float measureWidth(Rays& rays, const Criteria& criteria, const Pose& pose) {
  const auto along = [&](Vec3 way, float cap) {
    return followCover(rays, criteria, pose.at(0, criteria.midBody), way, pose.facing, kFineStep * criteria.widthScale,
                       cap);
  };
  const float cap = criteria.widthCap;
  float left = along(pose.left(), cap / 2);
  const float right = along(-pose.left(), cap - left);
  if (left == cap / 2 && left + right < cap) left = along(pose.left(), cap - right);
  return rounded(left + right, kHundredths);
}

float measureThickness(Rays& rays, const Criteria& criteria, const Pose& pose, const Obstacle& obstacle) {
  // It takes the median, since one ray can run along a seam or clip a corner.
  std::array<float, 3> depths{};
  for (std::size_t i = 0; i < depths.size(); ++i) {
    if (i == 2 && depths[0] == depths[1]) return depths[0];
    depths[i] = depthFrom(rays, criteria, obstacle.faces[i], pose.facing, obstacle.part->surfaceName);
  }
  std::ranges::sort(depths);
  return depths[1];
}

float measureProtection(Rays& rays, const Criteria& criteria, const Pose& pose, const Obstacle& obstacle,
                        float thickness) {
  if (protectionOf(obstacle.part->surface, thickness) >= 1) return 1;
  std::array<float, 3> stopped{};
  for (std::size_t i = 0; i < stopped.size(); ++i) {
    // Each layer stops its share of what the ones before it let through.
    for (const Layer& layer : layersFrom(rays, criteria, obstacle.faces[i], pose.facing, {obstacle.part, thickness}))
      stopped[i] += (1 - stopped[i]) * protectionOf(layer.part->surface, layer.thickness);
  }
  std::ranges::sort(stopped);
  return rounded(stopped[1], kHundredths);
}

std::array<float, 2> measureArc(Rays& rays, const Criteria& criteria, const Pose& pose) {
  constexpr float kWidestDegrees = 90;
  constexpr float kCoarseDegrees = 15, kFineDegrees = 5;
  const float reach = std::max(kArcReach * criteria.widthScale, criteria.coverReach);
  const auto sweep = [&](float sign) {
    float degrees = 0;
    const auto widen = [&](float step, float most) {
      while (degrees + step <= most && hidesSilhouette(rays, criteria, pose, sign * (degrees + step), reach))
        degrees += step;
    };
    widen(kCoarseDegrees, kWidestDegrees);
    widen(kFineDegrees, std::min(degrees + kCoarseDegrees - kFineDegrees, kWidestDegrees));
    return degrees;
  };
  return {0 - sweep(-1), sweep(1)};
}

}  // namespace coverbake::baker
