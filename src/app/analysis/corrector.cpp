#include "analysis/corrector.hpp"

#include <fmt/core.h>

#include <set>

#include "bake/anchors.hpp"
#include "classify/reach.hpp"
#include "classify/rules.hpp"
#include "coverbake/bake.hpp"
#include "files/baked_json.hpp"
#include "support/choices.hpp"
#include "support/text.hpp"
#include "text/words.hpp"

namespace coverbake::app::inline analysis {
namespace {

bool isHandMade(const Point& point) { return (point.tags & (tag::manual | tag::pinned)) != 0; }

std::string describe(const World& world, const Point& point) {
  const std::string_view object = world.name(point.object);
  return fmt::format("{} at {}{}", toString(point.id), toText(point.position),
                     object.empty() ? "" : fmt::format(", behind '{}'", printable(object)));
}

const Point* pointIn(const World& world, PointId id) {
  for (const Point* point : world.points())
    if (point->id == id) return point;
  return nullptr;
}

/// What an override can change of a point. Two worlds may number their tags differently.
auto amendmentsOf(const World& world, const Point& point) {
  return std::tuple(tagNames(world, point), point.type, point.surface, point.protection, point.favour);
}

Baked bakeAround(Vec3 place, std::uint8_t body, Level level, const Settings& settings) {
  constexpr float kReachInHeights = 2;
  const Body& measures = settings.bodies[body];
  const float reach =
      kReachInHeights * std::max(measures.height, 4 * measures.radius) * std::max(settings.spacing, 1.0F);
  return bake(std::move(level), settings, {.bounds = Bounds{place, place}.grown(reach)});
}

}  // namespace

std::vector<std::string> readingsOf(const Settings& settings) {
  std::vector<std::string> readings = split(surfaceNames(settings), ",");
  for (std::string& name : readings) name = std::string(trimmed(name));
  readings.insert(readings.end(), {"see_through", "nothing", "guess"});
  return readings;
}

Corrector::Corrector(const LoadedLevel& source, const World& world, CorrectionsFile& file)
    : level_(source.level), settings_(source.settings), world_(world), file_(file) {}

const Point& Corrector::find(std::string_view id) const {
  const std::optional<PointId> wanted = parsePointId(id);
  if (!wanted) throw wrongOption(fmt::format("`{}` is not a point's id, which is 16 hexadecimal digits", id));
  if (const Point* point = pointIn(world_, *wanted)) return *point;
  throw Failure(Failure::Blame::settings,
                {"no-such-point", fmt::format("the level has no point {}", id),
                 "pass the config and options of the bake that gave this id; if the level has changed, bake again"});
}

std::optional<Anchor> Corrector::anchorOf(const World& world, const Point& point) const {
  std::vector<const Mesh*> meshes;
  for (const Mesh& mesh : level_.meshes)
    if (point.object != NameId::none && mesh.object == world.name(point.object)) meshes.push_back(&mesh);
  const std::optional<baker::ObjectShape> shape = baker::ObjectShape::of(meshes);
  return shape ? std::optional(shape->anchor()) : std::nullopt;
}

ManualPoint Corrector::pinOf(const World& world, const Point& point) const {
  return {.position = point.position,
          .facing = point.facing,
          .body = world.bodies()[point.body].name,
          .id = point.id,
          .anchor = anchorOf(world, point)};
}

Override Corrector::overrideOf(const Point& point) const {
  return {.id = point.id,
          .position = point.position,
          .facing = point.facing,
          .body = world_.bodies()[point.body].name,
          .anchor = anchorOf(world_, point)};
}

std::string Corrector::remove(std::string_view id) {
  const Point& point = find(id);
  const auto pinsInFile = static_cast<std::ptrdiff_t>(file_.unpin(point.id));
  const auto pins = std::ranges::count(settings_.points, point.id, &ManualPoint::id);
  if (isHandMade(point) && (pinsInFile == 0 || pins > pinsInFile)) {
    // A marker or another config made it. Only an override by id removes such a point.
    file_.add(Override{.id = point.id, .remove = true});
  } else if ((point.tags & tag::manual) == 0) {
    Override removal = overrideOf(point);
    removal.remove = true;
    file_.add(removal);
  }
  return "removed " + describe(world_, point);
}

std::string Corrector::pin(std::string_view id) {
  const Point& point = find(id);
  if (isHandMade(point) || std::ranges::count(settings_.points, point.id, &ManualPoint::id) != 0)
    return describe(world_, point) + " is fixed already";
  file_.add(settings_.points.emplace_back(pinOf(world_, point)));
  return "pinned " + describe(world_, point);
}

std::string Corrector::tag(std::string_view request) {
  const std::size_t sign = request.find('=');
  if (sign == std::string_view::npos || sign + 1 == request.size())
    throw wrongOption(fmt::format("a tag needs a point's id, `=` and a word, not `{}`", request));
  const Point& point = find(request.substr(0, sign));
  const std::string word(request.substr(sign + 1));
  Override& change = settings_.overrides.emplace_back(overrideOf(point));
  change.tags = {word};
  validate(settings_);  // A level has room for only so many tags.
  if (!file_.tagPinned(point.id, word)) file_.add(change);
  return fmt::format("tagged {} as '{}'", describe(world_, point), printable(word));
}

/// Generated points give way to a placed one. Those that a designer has tagged or changed are pinned, and so stay.
std::string Corrector::makeRoomFor(const ManualPoint& placed, std::uint8_t body) {
  Settings trial = settings_;
  const World before = bakeAround(placed.position, body, level_, trial).world;
  trial.overrides.clear();
  const World bare = settings_.overrides.empty() ? before : bakeAround(placed.position, body, level_, trial).world;
  std::vector<std::string> kept;
  // Each pin spaces the points afresh, which may crowd out another.
  for (;;) {
    trial = settings_;
    trial.points.push_back(placed);
    const World after = bakeAround(placed.position, body, level_, trial).world;
    std::vector<std::string> replaced;
    const std::size_t keptSoFar = kept.size();
    for (const Point* point : before.points()) {
      if (pointIn(after, point->id) != nullptr) continue;
      const Point* plain = pointIn(bare, point->id);
      const bool isAmended = plain != nullptr && amendmentsOf(bare, *plain) != amendmentsOf(before, *point);
      if (isAmended && std::ranges::count(settings_.points, point->id, &ManualPoint::id) == 0) {
        file_.add(settings_.points.emplace_back(pinOf(before, *point)));
        kept.push_back(toText(point->position));
      } else {
        replaced.push_back(toText(point->position));
      }
    }
    if (kept.size() > keptSoFar) continue;
    const auto clause = [](std::string_view format, const std::vector<std::string>& places) {
      return places.empty()
                 ? ""
                 : fmt::format(fmt::runtime(format), counted(places.size(), "point"), joined(places, " and "));
    };
    return clause("; it replaces {} at {}", replaced) + clause("; to keep their corrections, it pins {} at {}", kept);
  }
}

// A small bake snaps the point to its wall. It is saved as a pin, which gives it an id that lasts and an anchor.
std::string Corrector::place(Vec3 near, const std::string& body) {
  const std::uint8_t index = bodyNamed(settings_.bodies, body);
  checkPlace("the place", near);
  Settings trial = settings_;
  trial.points = {{.position = near, .body = body}};
  trial.overrides.clear();
  Level unmarked = level_;
  unmarked.points.clear();
  const Baked baked = bakeAround(near, index, std::move(unmarked), trial);
  const World& world = baked.world;
  const bool isPoor = std::ranges::count(baked.report.warnings, "poor-manual-point", &Diagnostic::code) != 0;
  for (const Point* point : world.points()) {
    if ((point->tags & tag::manual) == 0 || point->object == NameId::none) continue;
    if (std::ranges::count(settings_.points, point->id, &ManualPoint::id) != 0)
      return describe(world, *point) + " is fixed already";
    ManualPoint placed = pinOf(world, *point);
    placed.tags = {std::string(world.tagName(tag::manual))};
    const std::string neighbours = makeRoomFor(placed, index);
    file_.add(settings_.points.emplace_back(std::move(placed)));
    return "placed " + describe(world, *point) + neighbours +
           (isPoor ? "; it is poor cover, and each bake will say why" : "");
  }
  throw wrongOption(fmt::format("no point can be placed at {}, which has nothing to hide behind", toText(near)),
                    "choose a place on the ground, within a metre of a wall");
}

std::string Corrector::takeFor(const std::string& what, const std::string& object, const std::string& material) {
  Rule rule{.object = object, .material = material, .ignore = false};
  const std::string subject = printable(describeReach(rule));
  if (const Surface* surface = findSurface(what, settings_)) {
    rule.surface = surface->name;
  } else if (what == "see_through") {
    rule.hides = false;
  } else if (what == "nothing") {
    rule.ignore = true;
  } else if (what == "guess") {
    return file_.dropRule(rule) ? "deleted the rule for " + subject : "the corrections have no rule for " + subject;
  } else {
    throw wrongOption(fmt::format("nothing can be taken for `{}`", what),
                      "choose one of " + joined(readingsOf(settings_), ", "));
  }
  std::set<std::string_view> objects;
  for (const Mesh& mesh : level_.meshes)
    if (appliesTo(rule, mesh)) objects.insert(mesh.object);
  if (objects.empty()) throw wrongOption(fmt::format("a rule for {} would match nothing", subject));
  file_.setRule(rule);
  return fmt::format("took {} for {}, which reaches {}", subject, printable(what), counted(objects.size(), "object"));
}

}  // namespace coverbake::app::inline analysis
