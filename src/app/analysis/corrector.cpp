#include "analysis/corrector.hpp"

#include <fmt/core.h>

#include "bake/anchors.hpp"
#include "coverbake/bake.hpp"
#include "support/choices.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline analysis {
namespace {

bool isHandMade(const Point& point) { return (point.tags & (tag::manual | tag::pinned)) != 0; }

std::string describe(const World& world, const Point& point) {
  const std::string_view object = world.name(point.object);
  return fmt::format("{} at {}{}", toString(point.id), toText(point.position),
                     object.empty() ? "" : fmt::format(", behind '{}'", printable(object)));
}

}  // namespace

Corrector::Corrector(const LoadedLevel& source, const World& world, CorrectionsFile& file)
    : level_(source.level), settings_(source.settings), world_(world), file_(file) {}

const Point& Corrector::find(std::string_view id) const {
  const std::optional<PointId> wanted = parsePointId(id);
  if (!wanted) throw wrongOption(fmt::format("`{}` is not a point's id, which is 16 hexadecimal digits", id));
  for (const Point* point : world_.points())
    if (point->id == *wanted) return *point;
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
  const bool wasInFile = file_.unpin(point.id);
  if (isHandMade(point) && !wasInFile) {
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

// A small bake snaps the point to its wall. It is saved as a pin, which gives it an id that lasts and an anchor.
std::string Corrector::place(Vec3 near, const std::string& body) {
  const std::uint8_t index = bodyNamed(settings_.bodies, body);
  checkPlace("the place", near);
  Settings trial = settings_;
  trial.points = {{.position = near, .body = body}};
  trial.overrides.clear();
  Level unmarked = level_;
  unmarked.points.clear();
  constexpr float kSnapReachInHeights = 2;
  const float reach =
      kSnapReachInHeights * std::max(settings_.bodies[index].height, 4 * settings_.bodies[index].radius);
  const Baked baked = bake(std::move(unmarked), trial, {.bounds = Bounds{near, near}.grown(reach)});
  const World& world = baked.world;
  const bool isPoor = std::ranges::count(baked.report.warnings, "poor-manual-point", &Diagnostic::code) != 0;
  for (const Point* point : world.points()) {
    if ((point->tags & tag::manual) == 0 || point->object == NameId::none) continue;
    if (std::ranges::count(settings_.points, point->id, &ManualPoint::id) != 0)
      return describe(world, *point) + " is fixed already";
    ManualPoint& placed = settings_.points.emplace_back(pinOf(world, *point));
    placed.tags = {std::string(world.tagName(tag::manual))};
    file_.add(placed);
    return "placed " + describe(world, *point) + (isPoor ? "; it is poor cover, and each bake will say why" : "");
  }
  throw wrongOption(fmt::format("no point can be placed at {}, which has nothing to hide behind", toText(near)),
                    "choose a place on the ground, within a metre of a wall");
}

}  // namespace coverbake::app::inline analysis
