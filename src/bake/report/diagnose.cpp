#include "report/diagnose.hpp"

#include "merge/component_sets.hpp"
#include "report/wording.hpp"

namespace coverbake::baker {
namespace {

Diagnostic whyNoGround(const TiledLevel& level, const Body& body) {
  const auto because = [&](std::string message, std::string help) {
    if (!level.countGuesses().empty())
      help.insert(0, "run `coverbake materials` to see whether the ground was taken for something else; if not, ");
    return Diagnostic{"no-walkable-ground", std::move(message), std::move(help)};
  };
  const Bounds bounds = level.bounds();
  if (bounds.empty()) return because("the level has no triangles to walk on", R"(check the rules that say "ignore")");

  // Square metres that a body could walk on if each of these were up.
  float upward = 0;
  float downward = 0;
  float alongZ = 0;
  const float minNormalY = BodyMetrics(body).minNormalY;
  level.within(bounds).forEachTriangle(bounds, [&](const Triangle& triangle) {
    const Vec3 normal = triangle.normal();
    const float area = length(normal) / 2;
    if (normal.y > minNormalY * 2 * area) upward += area;
    if (-normal.y > minNormalY * 2 * area) downward += area;
    if (std::abs(normal.z) > minNormalY * 2 * area) alongZ += area;
  });
  const Vec3 size = bounds.max - bounds.min;
  if (const float width = std::max({size.x, size.y, size.z}); width < 2 * body.height)
    return because(fmt::format("the level is {:.3g} m wide, too small for a body {:.3g} m tall", width, body.height),
                   "its unit is probably wrong: pass --scale with the metres in one unit");
  if (downward > 2 * upward && downward > alongZ / 4)
    return because("the level has no walkable ground: its floors face down",
                   "a floor is wound anticlockwise as seen from above; flip the normals, or look for a mirrored node");
  if (alongZ > 2 * upward)
    return because("the level has no walkable ground: its large faces are upright",
                   "it may be on its side: pass --up z, or --up y if it was read as Z up");
  return because(fmt::format("the level has no walkable ground: nothing flatter than {} degrees has room for a body {} "
                             "m wide and {} m tall",
                             body.slope, 2 * body.radius, body.height),
                 R"(check --scale and --up, or change "bodies" in the config)");
}

void checkPlaces(const FinishedBake& bake, std::vector<Diagnostic>& warnings) {
  const Settings& settings = bake.settings;
  const auto onNavmesh = [&](Vec3 place) {
    for (std::size_t body = 0; body < settings.bodies.size(); ++body)
      if (componentAt(bake.tiles, settings, static_cast<std::uint8_t>(body), place)) return true;
    return bake.region && !bake.region->contains(place);
  };
  const bool anySeed = std::ranges::any_of(settings.seeds, onNavmesh);
  for (const Vec3 seed : settings.seeds)
    if (!onNavmesh(seed))
      warnings.push_back({"seed-off-navmesh",
                          fmt::format("the seed at {} is not on walkable ground{}", placeText(seed),
                                      anySeed ? "" : "; no seed is, so all cover is kept"),
                          "move it on to the floor; ask why at that place, to learn what is wrong with its ground"});
  for (const Link& link : settings.links)
    for (const Vec3 end : {link.from, link.to})
      if (!onNavmesh(end))
        warnings.push_back(
            {"link-off-navmesh",
             fmt::format("a link joins nothing: its end at {} is not on walkable ground", placeText(end)),
             "move that end on to the floor"});
}

/// Blames the latest stage that rejected anything, since what got that far was nearly cover.
std::string whyNoCover(const BakeReport& report) {
  for (std::size_t index = kRejectReasons - 1; index-- > 0;) {
    const auto reason = static_cast<RejectReason>(index);
    const RejectReasonInfo& info = infoOf(reason);
    if (reason != RejectReason::crowded && reason != RejectReason::duplicate &&
        report.rejected.at(std::string(info.code)) > 0)
      return fmt::format("where a candidate got furthest, {}; {}", info.failed, info.remedy);
  }
  return "no obstacle stands on the walkable ground that was baked";
}

}  // namespace

void diagnose(const FinishedBake& bake, BakeReport& report) {
  const std::vector<Body>& bodies = bake.settings.bodies;
  std::vector<bool> walks(bodies.size());
  std::vector<bool> hides(bodies.size());
  for (const auto& tile : bake.world.data().tiles) {
    walks[tile->body] = walks[tile->body] || !tile->nav.polygons.empty();
    hides[tile->body] = hides[tile->body] || !tile->points.empty();
  }
  if (!bake.region && std::ranges::count(walks, true) == 0)
    throw Failure(Failure::Blame::input, whyNoGround(bake.level, bodies[0]));

  for (std::size_t body = 0; body < bodies.size(); ++body) {
    if (hides[body]) continue;
    const std::string whose = bodies.size() > 1 ? fmt::format(" for the body '{}'", bodies[body].name) : "";
    const std::string where = bake.region ? " within the bounds" : "";
    report.warnings.push_back({"no-cover", fmt::format("found no cover{}{}", whose, where),
                               bodies.size() == 1 ? whyNoCover(report) : "ask why at a place that should have some"});
  }
  checkPlaces(bake, report.warnings);
  bake.corrections.check(bake.tiles, bake.region, report.warnings);
}

void finishWith(const Store& store, const BakeOptions& options, BakeReport& report) {
  store.trim(options.cacheBytes);
  if (store.failedWrites() == 0) return;
  Diagnostic problem{"cache-unwritable",
                     fmt::format("{} entries could not be written to the cache", store.failedWrites()),
                     "check the folder's permissions, and the space on its disk"};
  // The cache is all that a shard makes.
  if (options.shard) throw Failure(Failure::Blame::output, std::move(problem));
  report.warnings.push_back(std::move(problem));
}

}  // namespace coverbake::baker
