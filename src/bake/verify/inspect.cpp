#include "bake/inspect.hpp"

#include "cover/clearance.hpp"
#include "cover/measures.hpp"
#include "cover/muzzles.hpp"
#include "intake.hpp"
#include "merge/sealed.hpp"
#include "report/wording.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {
namespace {

/// Metres by which a point may disagree with the geometry, for rounding and for other exporters.
constexpr float kSlack = 0.02F;

float degreesOfSlope(Vec3 normal) { return std::acos(std::min(std::abs(normal.y), 1.0F)) * 180 / kPi; }

/// Whether every way out from a place, across the ground, meets the back of one object.
bool isInside(Rays& rays, Vec3 place, NameId object, float range) {
  return std::ranges::all_of(std::array<Vec3, 4>{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}}, [&](Vec3 way) {
    const auto hit = rays.surface({place, way, range}, layer::solid);
    return hit && hit->part->object == object && dot(hit->normal, way) > 0;
  });
}

}  // namespace

struct Inspector::State {
  State(Level whole, Settings given) : settings(withMarkersOf(whole, std::move(given))), level(settings, 0) {
    classifyNewMeshes(whole, settings, Workers(0));
    level.addAll(std::move(whole.meshes), Workers(0));
    scene = RayDevice(0).makeScene(level.within(level.bounds()));
  }

  const std::string& nameOf(const SurfaceHit& hit) const { return level.nameOf(hit.part->object); }
  std::optional<Diagnostic> checkCover(Rays& rays, const Criteria& criteria, const World& world,
                                       const Point& point) const;

  Settings settings;
  TiledLevel level;
  std::unique_ptr<RayScene> scene;
};

Inspector::Inspector(Level level, const Settings& settings)
    : state_(std::make_unique<State>(std::move(level), settings)) {}

Inspector::~Inspector() = default;

Bounds Inspector::bounds() const { return state_->level.bounds(); }

std::span<const Zone> Inspector::zones() const { return state_->settings.zones; }

bool Inspector::blocked(Vec3 from, Vec3 to) const {
  const Bounds world = Bounds{{}, {}}.grown(10 * kMaxCoordinate);
  return from != to && world.contains(from) && world.contains(to) &&
         state_->scene->blocked(Ray::between(from, to), layer::opaque);
}

std::optional<Diagnostic> Inspector::State::checkCover(Rays& rays, const Criteria& criteria, const World& world,
                                                       const Point& point) const {
  const Pose pose{point.position, point.facing};
  const auto obstacleAt = [&](float leftward) {
    const Pose at = pose.shifted(leftward);
    return identifyObstacle(rays, criteria, at, scanShelter(rays, criteria, at)).part;
  };
  const float shelter = scanShelter(rays, criteria, pose);
  const ClassedPart* obstacle = obstacleAt(0);
  // A ray that only grazed an edge when it was baked may miss now.
  constexpr float kGrazingRays = 0.07F;
  if (obstacle == nullptr || !criteria.shelters(shelter + kGrazingRays))
    return Diagnostic{"no-shelter", fmt::format("only {:.0f}% of a {} body is hidden", shelter * 100,
                                                criteria.kind == CoverKind::prone ? "prone" : "crouched")};

  const auto overridden = [&](const Override& change) {
    if (!change.type || !change.position) return change.type && change.id == point.id;
    return change.anchor ? nameId(change.anchor->object) == point.object
                         : distance(*change.position, point.position) < settings.spacing * criteria.widthScale;
  };
  if (point.type == CoverType::high && std::ranges::none_of(settings.overrides, overridden))
    if (const float share = scanUpperBody(rays, criteria, pose); share + kGrazingRays <= kLeastUpperBodyShare)
      return Diagnostic{
          "not-high",
          fmt::format("it is high cover, but only {:.0f}% of a standing body's upper half is hidden", share * 100)};

  const float heightSlack = 0.1F * criteria.heightScale;
  const auto heightMatches = [&](float leftward) {
    return std::abs(measureHeight(rays, criteria, pose.shifted(leftward)) - point.height) <= heightSlack;
  };
  if (!heightMatches(0) && !heightMatches(kCoincident) && !heightMatches(-kCoincident))
    return Diagnostic{"wrong-height", fmt::format("its cover is {} m high, not {} m",
                                                  measureHeight(rays, criteria, pose), point.height)};

  const auto materialMatches = [&](float leftward) {
    const ClassedPart* part = obstacleAt(leftward);
    return part != nullptr && part->material == point.material;
  };
  if (obstacle->material != point.material && !materialMatches(kCoincident) && !materialMatches(-kCoincident))
    return Diagnostic{"wrong-material", fmt::format("its cover, '{}', is not made of '{}'",
                                                    level.nameOf(obstacle->object), world.name(point.material))};
  return std::nullopt;
}

std::optional<Diagnostic> Inspector::check(const World& world, const Point& point) const {
  Criteria criteria(state_->settings, world.bodies()[point.body], coverKindOf(point));
  // A file of version 1 was baked by `min_shelter` alone, and says so by having no widths.
  constexpr float kVersion1Shelter = 0.5F;
  if (point.width == 0) criteria.judgeByShelterAlone(std::min(state_->settings.minShelter, kVersion1Shelter));
  criteria.radius -= kSlack;
  Rays rays(*state_->scene);
  const Pose pose{point.position, point.facing};

  if (!groundNear(rays, pose.feet, 5 * kSlack)) return Diagnostic{"no-ground", "there is no ground under its feet"};
  if (const auto hit = obstruction(rays, criteria, pose.feet))
    return Diagnostic{"no-room", fmt::format("the body does not fit: '{}' is {:.2f} m from its axis",
                                             state_->nameOf(*hit), hit->distance)};
  if (auto fault = state_->checkCover(rays, criteria, world, point)) return fault;
  for (const Side side : kSides) {
    const auto& muzzle = point.muzzle(side);
    if (!muzzle) continue;
    auto hit = rays.surface({*muzzle, pose.facing, criteria.fireLine - kSlack});
    if (!hit && side != Side::over)
      hit = rays.surface(Ray::between(pose.at(0, muzzle->y - pose.feet.y), *muzzle), layer::solid);
    if (hit)
      return Diagnostic{"cannot-fire", fmt::format("'{}' blocks its {} muzzle", state_->nameOf(*hit), toString(side))};
    const float leftward = dot(*muzzle - pose.feet, pose.left());
    if (side != Side::over && !hasGroundUnder(rays, criteria, pose, leftward) &&
        !hasGroundUnder(rays, criteria, pose, leftward * (1 - kSlack)))
      return Diagnostic{"cannot-fire", fmt::format("its lean to the {} has no ground under it", toString(side))};
  }
  if (isSealed(rays, criteria, pose, state_->settings.sightRange))
    return Diagnostic{"sealed", "it is sealed inside a solid"};
  return std::nullopt;
}

std::optional<Diagnostic> Inspector::whyNoGround(const Body& body, Vec3 place) const {
  const BodyMetrics metrics(body);
  Rays rays(*state_->scene);
  const std::string setting = "bodies." + body.name;
  const float depth = 2 * body.height;
  const auto ground = groundNear(rays, place + kUp * (body.climb - depth) / 2, (depth + body.climb) / 2);
  if (!ground)
    return Diagnostic{"no-ground", fmt::format("there is no surface within {} m below it", depth),
                      "check the place, and the level's unit and up axis"};

  const std::string& floor = state_->nameOf(ground->hit);
  if (const float slope = degreesOfSlope(ground->hit.normal); slope >= body.slope)
    return Diagnostic{"too-steep",
                      fmt::format("'{}' slopes at {:.0f} degrees there, and the limit is {}", floor, slope, body.slope),
                      "raise " + setting + ".slope"};
  if (ground->hit.normal.y < 0)
    return Diagnostic{"faces-down", fmt::format("'{}' faces down there, and only upward faces are walkable", floor),
                      "flip its normals, unless this is the inside of a solid"};

  const Vec3 feet = ground->place;
  if (const auto roof = rays.surface({feet + kUp * kSlack, kUp, body.height - kSlack}, layer::solid)) {
    if (isInside(rays, feet + kUp * kSlack, roof->part->object, state_->settings.sightRange))
      return Diagnostic{"inside", fmt::format("it is inside '{}'", state_->nameOf(*roof)),
                        "ask about the ground beside it, where a body would stand"};
    return Diagnostic{"low-ceiling",
                      fmt::format("'{}' is {:.2f} m above the floor, and the body is {} m tall", state_->nameOf(*roof),
                                  roof->distance + kSlack, body.height),
                      "lower " + setting + ".height"};
  }
  if (const auto wall = obstruction(rays, metrics, feet))
    return Diagnostic{"no-room",
                      fmt::format("'{}' is {:.2f} m away, and the body's radius is {} m", state_->nameOf(*wall),
                                  wall->distance, body.radius),
                      "lower " + setting + ".radius"};
  constexpr int kWays = 8;
  const float edgeRoom = 1.5F * body.radius;  // The navmesh ends this far from a drop.
  for (int way = 0; way < kWays; ++way)
    if (!groundNear(rays, feet + heading(static_cast<float>(way) * 2 * kPi / kWays) * edgeRoom,
                    body.climb + body.radius))
      return Diagnostic{
          "near-drop",
          fmt::format("'{}' ends within {:.2f} m, at a drop of more than the {} m that the body can climb", floor,
                      edgeRoom, body.climb),
          "lower " + setting + ".radius, or raise its climb"};
  if (isSealed(rays, metrics, {feet, {0, 0, 1}}, state_->settings.sightRange))
    return Diagnostic{"sealed", "it is inside a solid: most of the view from there is the backs of triangles",
                      "if this is a room, turn its faces inward"};
  return std::nullopt;
}

std::optional<Diagnostic> Inspector::whyNoWall(const Body& body, const TracedCandidate& candidate) const {
  // The probe is narrower than the body, so that a wall to one side is not taken for what is ahead.
  const float probeRadius = 0.8F * body.radius;
  const Vec3 ahead = candidate.position + candidate.facing * (2 * probeRadius);
  const auto hit = state_->scene->intruder({ahead + kUp * body.climb, probeRadius, body.height - body.climb}, 0);
  if (!hit) return std::nullopt;
  if (!hit->part->hides)
    return Diagnostic{"see-through", fmt::format("'{}' stops a body, but is see-through", state_->nameOf(*hit)),
                      R"(give it another "surface" under "rules")"};
  return Diagnostic{"open-frame",
                    fmt::format("'{}' stops a body, but is open at mid-body, {:.2f} m up", state_->nameOf(*hit),
                                Criteria(state_->settings, body).midBody),
                    "fill it in, or put an obstacle there"};
}

std::optional<Diagnostic> Inspector::kerbBeside(const Body& body, Vec3 place) const {
  constexpr int kWays = 16;
  const BodyMetrics metrics(body);
  const float ankle = metrics.shin / 4;
  Rays rays(*state_->scene);
  const auto ground = groundNear(rays, place + kUp * (body.climb - body.height) / 2, (body.height + body.climb) / 2);
  std::optional<Diagnostic> nearest;
  float reach = metrics.coverReach;
  for (int way = 0; ground && way < kWays; ++way) {
    const Pose pose{ground->place, heading(static_cast<float>(way) * 2 * kPi / kWays)};
    const auto face = rays.surface({pose.at(0, ankle), pose.facing, reach});
    if (!face || std::abs(face->normal.y) >= metrics.minNormalY) continue;
    const auto top =
        rays.surface({pose.at(0, metrics.crouchTop, face->distance + kSlack), -kUp, metrics.crouchTop - ankle});
    if (!top) continue;
    reach = face->distance;
    const float height = metrics.crouchTop - top->distance;
    const bool liesDown = metrics.proneTop > 0;
    const float limit = liesDown ? metrics.proneTop : metrics.crouchTop;
    if (height >= limit) continue;
    nearest = {"too-low",
               fmt::format("'{}' is too low to hide the body (height of the obstacle: {:.2f} m; limit: {:.2f} m)",
                           state_->nameOf(*face), height, limit),
               fmt::format("raise the obstacle, or {} bodies.{}.prone", liesDown ? "lower" : "set", body.name)};
  }
  return nearest;
}

}  // namespace coverbake::baker
