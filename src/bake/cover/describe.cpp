#include "cover/describe.hpp"

#include "cover/clearance.hpp"

namespace coverbake::baker {
namespace {

class Describer {
 public:
  Describer(Rays& rays, const BodyMetrics& metrics, const Pose& pose, const Shelter& shelter, Point& point)
      : rays_(rays), metrics_(metrics), pose_(pose), shelter_(shelter), point_(point) {}

  void addOpenness() {
    const auto fromLean = [&](Side side) {
      if (const auto& muzzle = point_.muzzle(side)) return openness(*muzzle);
      const float leftward = metrics_.lean * signOf(side);
      const float up = point_.type == CoverType::low ? metrics_.crouchTop : metrics_.aim;
      return canReach(rays_, metrics_, pose_, leftward, up) ? openness(pose_.at(leftward, up)) : 0;
    };
    point_.openness = {fromLean(Side::left), fromLean(Side::right), openness(pose_.at(0, metrics_.highAim)),
                       rounded(1 - shelter_.share, kHundredths)};
  }

  void addActions() {
    for (const Side side : kFlanks) {
      // An arm needs no ground under it, so it can fire round a side where a lean would step off a ledge.
      const float leftward = metrics_.lean * signOf(side);
      const float up = point_.type == CoverType::low ? metrics_.midBody : metrics_.aim;
      if (point_.muzzle(side) ||
          (openAhead(rays_, metrics_, pose_, leftward, up) && canReach(rays_, metrics_, pose_, leftward, up)))
        point_.actions |= action::blindLeft << indexOf(side);
    }
    const bool over = point_.muzzle(Side::over).has_value();
    const float raisedArm = metrics_.height * 1.08F;
    if (over || (overhead(raisedArm) && openAhead(rays_, metrics_, pose_, 0, raisedArm)))
      point_.actions |= action::blindOver;
    if (canThrow()) point_.actions |= action::throwOver;
    if (over && shelter_.part != nullptr && canVault()) point_.actions |= action::vault;
  }

  void addTags() {
    bool window = false;
    for (const Side side : kSides) {
      const auto& muzzle = point_.muzzle(side);
      if (!muzzle) continue;
      const bool framed = looksThroughWindow(*muzzle);
      window = window || framed;
      if (side != Side::over) point_.tags |= tag::corner;

      const float drop = dropBeyond(*muzzle);
      if (drop < kLeastDrop * metrics_.heightScale) continue;
      point_.drop = std::max(point_.drop, rounded(drop, kHundredths));
      point_.tags |= tag::ledge;
      if (side == Side::over && !framed) point_.tags |= tag::balcony;
    }
    if (window) point_.tags |= tag::window;
    if (!point_.canFire()) point_.tags |= tag::hiding;
  }

  /// How far the body can move along the wall, on ground and without meeting anything.
  Room room(Side side) {
    constexpr int kStrides = 5;
    const float stride = 0.8F * metrics_.widthScale;
    const Vec3 way = pose_.left() * signOf(side);
    const Vec3 waist = kUp * std::max(metrics_.midBody, metrics_.climb * 1.2F);
    Vec3 feet = pose_.feet;
    Room room{stride * kStrides, stride * (kStrides + 1)};
    for (int i = 0; i < kStrides; ++i) {
      const float reach = metrics_.climb + stride / 4;
      const Ray down{feet + way * stride + kUp * reach, -kUp, 2 * reach};
      const Ray toCover{feet + way * stride + kUp * metrics_.lowLean, pose_.facing, metrics_.coverReach};
      std::array<RayHit, 3> hits;
      rays_.cast(std::array{Ray{feet + waist, way, stride}, down, toCover}, hits, layer::solid);
      const auto [ahead, ground, cover] = hits;
      const float moved = stride * static_cast<float>(i);
      if (ahead || !ground) return {moved + std::min(ahead.distance, stride), room.gapAt};
      if (!cover) room.gapAt = std::min(room.gapAt, moved + stride);
      feet = down.at(ground.distance);
    }
    return room;
  }

 private:
  static constexpr float kLeastDrop = 1.5F;

  /// The share of a fan of rays that runs clear.
  float openness(Vec3 eye) {
    constexpr std::array<std::array<float, 2>, 8> kFan{{{-0.3F, 0.01F},
                                                        {-0.15F, 0.01F},
                                                        {-0.04F, 0.01F},
                                                        {0.04F, 0.01F},
                                                        {0.15F, 0.01F},
                                                        {0.3F, 0.01F},
                                                        {0.01F, 0.12F},
                                                        {-0.01F, -0.06F}}};
    std::array<Ray, kFan.size()> fan;
    for (std::size_t i = 0; i < fan.size(); ++i)
      fan[i] = {eye, pose_.facing + pose_.left() * kFan[i][0] + kUp * kFan[i][1], 3 * metrics_.widthScale};
    const auto hits = rays_.cast(fan);
    return rounded(static_cast<float>(std::ranges::count(hits, 0U, &RayHit::layer)) / fan.size(), kHundredths);
  }

  bool overhead(float height) {
    return !rays_.blocked({pose_.at(0, metrics_.aim), kUp, height - metrics_.aim}, layer::solid);
  }

  /// There is room to swing an arm, and for the first metres of a lob over the cover or from a lean.
  bool canThrow() {
    if (!overhead(metrics_.height * 1.45F)) return false;
    return std::ranges::any_of(kSides, [&](Side side) {
      if (side != Side::over && !point_.muzzle(side)) return false;
      const Vec3 hand = pose_.at(metrics_.lean * signOf(side), metrics_.height * 1.08F);
      return !rays_.blocked({hand, pose_.facing + kUp * 0.6F, 2 * metrics_.widthScale}, layer::solid);
    });
  }

  float farSide() const { return shelter_.distance + point_.thickness; }

  bool canVault() {
    if (point_.height > 1.3F * metrics_.heightScale || point_.thickness > 1.25F * metrics_.widthScale) return false;
    const float across = farSide() + metrics_.standoff * 1.25F;
    for (const float clearance : {0.15F, 0.75F})
      if (rays_.blocked({pose_.at(0, point_.height + clearance * metrics_.heightScale), pose_.facing, across},
                        layer::solid))
        return false;
    const Ray down{pose_.at(0, point_.height + 0.15F * metrics_.heightScale, across), -kUp,
                   point_.height + 1.3F * metrics_.heightScale};
    const auto landing = rays_.surface(down, layer::solid);
    return landing && landing->normal.y > metrics_.minNormalY &&
           down.at(landing->distance).y < pose_.feet.y + metrics_.climb &&
           !obstruction(rays_, metrics_, down.at(landing->distance));
  }

  /// The wall goes on both under the line of fire and over it.
  bool looksThroughWindow(Vec3 muzzle) {
    const float leftward = dot(muzzle - pose_.feet, pose_.left());
    const float up = muzzle.y - pose_.feet.y;
    const auto toWall = [&](float height) {
      return Ray{pose_.at(leftward, height), pose_.facing, shelter_.distance + 0.2F * metrics_.widthScale};
    };
    if (!rays_.blocked(toWall(0.55F * metrics_.heightScale))) return false;
    std::array<Ray, 8> above;
    for (std::size_t i = 0; i < above.size(); ++i)
      above[i] = toWall(up + 0.19F * metrics_.heightScale * static_cast<float>(i + 1));
    const auto hits = rays_.cast(above);
    const auto lintel = std::ranges::find_if(hits, &RayHit::operator bool);
    // A wall on the floor above is no lintel.
    return lintel != hits.end() &&
           !rays_.blocked(Ray::between(muzzle, above[lintel - hits.begin()].origin), layer::solid);
  }

  /// How far below the feet the ground is, a little past the cover. 0 if there is none at all.
  float dropBeyond(Vec3 muzzle) {
    const float ahead = std::min(farSide() + 0.8F * metrics_.widthScale, metrics_.fireLine);
    std::array<RayHit, 1> ground;
    rays_.cast(std::array{Ray{muzzle + pose_.facing * ahead, -kUp, 100 * metrics_.heightScale}}, ground, layer::solid);
    return ground[0] ? ground[0].distance - (muzzle.y - pose_.feet.y) : 0;
  }

  Rays& rays_;
  const BodyMetrics& metrics_;
  const Pose& pose_;
  const Shelter& shelter_;
  Point& point_;
};

}  // namespace

PlacedPoint describe(Rays& rays, const BodyMetrics& metrics, const Pose& pose, const Shelter& shelter,
                     const Firing& firing, float minShelter) {
  PlacedPoint placed;
  Point& point = placed.point;
  point.position = pose.feet;
  point.facing = pose.facing;
  point.shelter = rounded(shelter.share, kHundredths);
  point.muzzles = firing.muzzles;
  point.actions = firing.actions;
  if (const Part* part = shelter.part) {
    point.object = part->object;
    point.material = part->material;
    point.surface = part->surfaceName;
    point.health = part->health;
    point.shields = shelter.shields;
    point.height = measureHeight(rays, metrics, pose);
    point.thickness = measureThickness(rays, metrics, shelter);
    point.protection = rounded(protectionOf(part->surface, point.thickness), kHundredths);
    if (point.height >= metrics.highAim * 0.98F && scanUpperBody(rays, metrics, pose) > minShelter)
      point.type = CoverType::high;
  }

  Describer describer(rays, metrics, pose, shelter, point);
  describer.addOpenness();
  describer.addActions();
  describer.addTags();
  placed.room = {describer.room(Side::left), describer.room(Side::right)};
  return placed;
}

}  // namespace coverbake::baker
