#include "query_options.hpp"

#include <fmt/core.h>

#include <set>

#include "core/world_data.hpp"
#include "support/choices.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "text/words.hpp"

namespace coverbake::app {
namespace {

constexpr float kSnapMargin = 5;  // Metres: the navmesh under a place may be a little way off.

/// Returns the mask of the bits that `nameOf` calls by these words, and throws at a word that names none.
template <class Bits, class NameOf>
Bits bitsNamed(std::string_view option, const std::vector<std::string>& words, NameOf nameOf) {
  Bits bits = 0;
  for (const std::string& word : words) {
    std::vector<std::string> known;
    Bits bit = 1;
    for (; bit != 0 && (word.empty() || nameOf(bit) != word); bit <<= 1U)
      if (!nameOf(bit).empty()) known.emplace_back(nameOf(bit));
    if (bit == 0) throw wrongOption(fmt::format("{} does not know `{}`", option, word), "try " + joined(known, ", "));
    bits |= bit;
  }
  return bits;
}

/// Finds a class of surface in any letter case, as a config does. A class that no point has is only a warning, since
/// one script may ask many levels for it.
NameId surfaceNamed(const std::string& word, const World& world) {
  std::set<NameId> surfaces;
  for (const Point* point : world.points()) surfaces.insert(point->surface);
  std::vector<std::string> known;
  for (const NameId surface : surfaces) {
    if (lowered(world.name(surface)) == lowered(word)) return surface;
    known.emplace_back(world.name(surface));
  }
  std::ranges::sort(known);
  printWarning({"unknown-surface", fmt::format("no point here has the surface `{}`", word),
                known.empty() ? "" : "the points here have " + joined(known, ", ")});
  return nameId(word);
}

}  // namespace

void declarePointId(Options& options, const std::string& name, std::optional<PointId>& id, std::string help) {
  const auto take = [name, &id](std::string_view text) {
    id = parsePointId(text);
    if (!id) throw wrongOption(fmt::format("{} needs a point's id of 16 hexadecimal digits, not `{}`", name, text));
  };
  options.custom(name, "ID", take, std::move(help));
}

void QueryOptions::declare(Options& options) {
  situation_.declare(options);
  options
      .value("--radius", "METRES", radius_, fmt::format("How far to look, in a straight line. {} by default", radius_))
      .positive();
  options.choice<Tactic>("--tactic", tactic_, tacticWords(), "What the cover is for. take-cover by default");
  options.value("--center", "X,Y,Z", center_, "Look around this place, such as one to defend, and not around --from");
  options.flag("--nearest", nearest_, "Rank by the length of the path alone. Needs no --threat");
  declareNeeds(options);
  declarePointId(options, "--held", held_, "The point that the NPC has now. It stays unless another is clearly better");
  options.flag("--wait-for-shot", waitsForShot_, "It stays at the held point while that hides, even without a shot");
  options.value("--waited", "SECONDS", waited_, "How long it has had no shot there. Without this, it does not wait")
      .atLeast(0);
  options.flag("--slide", slide_, "Answer with a stance along each point's line. This is the default");
  options.flag("--no-slide", noSlide_, "Keep to the points, with their baked facings and muzzles");
  options.flag("--fallback", fallback_, "If no point will do, give partial cover or a firing position in the open");
  options.value("--sight-cost", "METRES", sightCost_, "Judge each point by the way that `path` takes at this cost")
      .between(0, kMaxCoordinate);
  options.value("--lost", "METRES", lost_, "List where an enemy, last seen at --from, could hide after walking so far")
      .positive();
  declareCapsules(options, "--line-of-fire", linesOfFire_, "A line to keep out of, on the way. Repeats");
}

void QueryOptions::declareNeeds(Options& options) {
  options.flag("--shot", needs_.shot, "Only points with a shot");
  options.flag("--side-fire", needs_.sideFire, "Only points that fire round a side and not over the top");
  options.flag("--safe-route", needs_.safeRoute, "Only points whose path stays out of the lines of fire");
  options.choice<CoverType>("--type", needs_.type,
                            {{"low", CoverType::low}, {"high", CoverType::high}, {"prone", CoverType::prone}},
                            "Only this type");
  options.value("--surface", "CLASS", surface_, "Only this class of surface");
  options.value("--action", "NAME", actions_, "Only points with this action. Repeats");
  options.value("--tag", "NAME", tags_, "Only points with this tag. Repeats");
  options.value("--without-tag", "NAME", withoutTags_, "No points with this tag. Repeats");
  options.value("--min-protection", "0..1", needs_.minProtection, "The least protection").between(0, 1);
  options.value("--min-health", "N", needs_.minHealth, "The least health").atLeast(0);
  options.value("--min-range", "METRES", needs_.minRange, "The least distance to the nearest threat").atLeast(0);
  options.value("--max-range", "METRES", needs_.maxRange, "The greatest distance to the nearest threat").atLeast(0);
  options
      .value("--max-path", "METRES", needs_.maxPath,
             "The longest path. By default, twice the way to the far edge of the search")
      .atLeast(0);
}

Bounds QueryOptions::regionFor(Vec3 from) const {
  const Vec3 center = center_.value_or(from);
  checkPlace("--center", center);
  const float reach = distance(from, center) + lost_.value_or(radius_);
  return Bounds{from, from}.grown(std::max(reach, needs_.maxPath.value_or(2 * reach)) + kSnapMargin);
}

void QueryOptions::resolve(const World& world) {
  if (needs_.minRange > needs_.maxRange) throw wrongOption("--min-range is greater than --max-range");
  if (slide_ && noSlide_) throw wrongOption("--slide and --no-slide cannot go together");
  situation_.resolve(world);
  if (sightCost_ > 0) needSight(world, "--sight-cost");
  const auto tagName = [&](std::uint64_t bit) { return world.tagName(bit); };
  if (!surface_.empty()) needs_.surface = surfaceNamed(surface_, world);
  needs_.actions = bitsNamed<std::uint32_t>("--action", actions_, actionName);
  needs_.tags = bitsNamed<std::uint64_t>("--tag", tags_, tagName);
  needs_.withoutTags = bitsNamed<std::uint64_t>("--without-tag", withoutTags_, tagName);
}

CoverQuery QueryOptions::make(Vec3 from, std::span<const Vec3> threats) const {
  CoverQuery query = lost_ ? makeSearchQuery(from, threats, *lost_) : makeQuery(tactic_, from, threats);
  const Needs tactical = std::exchange(query.needs, needs_);
  query.needs.shot |= tactical.shot;
  query.needs.minRange = std::max(needs_.minRange, tactical.minRange);
  query.needs.minAdvance = tactical.minAdvance;
  query.needs.maxAdvance = tactical.maxAdvance;
  query.needs.minFlank = tactical.minFlank;
  if (!query.needs.maxPath) query.needs.maxPath = tactical.maxPath;
  if (nearest_) {
    query.shotsFirst = false;
    query.weights = {.shot = 0, .certainty = 0, .protection = 0, .exposure = 0, .crowding = 0, .held = 0, .favour = 0};
  }
  query.body = situation_.body();
  query.center = center_;
  query.radius = lost_.value_or(radius_);
  query.held = held_.value_or(PointId::none);
  query.waitsForShot = waitsForShot_;
  query.waited = waited_;
  query.slide = !noSlide_;
  query.fallback = fallback_;
  query.sightCost = sightCost_.value_or(query.sightCost);
  query.threatDetails = situation_.threatDetails();
  query.limit = situation_.limit();
  query.damage = &situation_.damage();
  query.obstacles = situation_.obstacles();
  query.linesOfFire = linesOfFire_;
  return query;
}

}  // namespace coverbake::app
