#include "classify/rules.hpp"

#include <fmt/core.h>

#include "classify/reach.hpp"
#include "steps.hpp"
#include "vocabulary.hpp"

namespace coverbake::inline classifier {
namespace {

const std::vector<Surface>& builtInSurfaces() {
  static const std::vector<Surface> surfaces{
      {"solid", true, 1, 0},        {"concrete", true, 1, 0.2F}, {"stone", true, 1, 0.2F},
      {"brick", true, 0.95F, 0.3F}, {"metal", true, 1, 0.02F},   {"sandbag", true, 0.95F, 0.4F},
      {"earth", true, 0.95F, 0.6F}, {"wood", true, 0.6F, 0.4F},  {"hay", true, 0.1F, 1},
      {"foliage", true, 0, 0},      {"glass", false, 0, 0}};
  return surfaces;
}

/// A mesh's own properties and the rules that reach it, as one rule. Later ones win key by key, and tags add up.
Rule combinedRule(const Mesh& mesh, const Settings& settings) {
  Rule all{.health = mesh.health};
  const auto apply = [&](const Rule& rule) {
    if (!appliesTo(rule, mesh)) return;
    if (rule.surface && findSurface(*rule.surface, settings) != nullptr) all.surface = rule.surface;
    for (const auto key : {&Rule::health, &Rule::favour, &Rule::cost})
      if (rule.*key) all.*key = rule.*key;
    for (const auto key :
         {&Rule::diggable, &Rule::door, &Rule::ignore, &Rule::cover, &Rule::blocks, &Rule::hides, &Rule::walkable})
      if (rule.*key) all.*key = rule.*key;
    all.tags.insert(all.tags.end(), rule.tags.begin(), rule.tags.end());
  };
  if (mesh.properties) apply(*mesh.properties);
  std::ranges::for_each(settings.rules, apply);
  return all;
}

/// Whether a rule has a say in what a mesh is, as against what becomes of its points.
bool decidesClass(const Rule& rule) {
  return rule.surface || rule.ignore || rule.blocks || rule.hides || rule.cover || rule.door || rule.walkable ||
         rule.cost || rule.health == 0.F;
}

Guess guessFor(const Mesh& mesh, const Settings& settings) {
  return settings.nameRules ? *mesh.guess : guessByRole(mesh);
}

/// A rule that names a class overrules what was read from a name or a material. It takes `"ignore": false` to bring
/// back the sky, or what the file itself switches off, since a rule for all materials is not meant for those.
bool isOverruled(const Mesh& mesh, MeshKind kind, const Rule& rule) {
  const bool isInferred = kind != MeshKind::collision && kind < MeshKind::sky && mesh.role != Role::trigger;
  return (isAbsent(kind) && rule.ignore == false) || (rule.surface && isInferred);
}

}  // namespace

bool matchesGlob(std::string_view glob, std::string_view text) {
  constexpr std::size_t kNoStar = std::string_view::npos;
  const auto afterCharacter = [&](std::size_t at) {
    do ++at;
    while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xc0U) == 0x80U);
    return at;
  };
  std::size_t g = 0;
  std::size_t star = kNoStar;
  std::size_t starMatchedTo = 0;
  for (std::size_t t = 0; t < text.size();) {
    if (g < glob.size() && glob[g] == '*') {
      star = g++;
      starMatchedTo = t;
    } else if (g < glob.size() && (glob[g] == '?' || lowerLetter(glob[g]) == lowerLetter(text[t]))) {
      t = glob[g++] == '?' ? afterCharacter(t) : t + 1;
    } else if (star != kNoStar) {
      g = star + 1;
      t = starMatchedTo = afterCharacter(starMatchedTo);
    } else {
      return false;
    }
  }
  return glob.find_first_not_of('*', g) == std::string_view::npos;
}

const Surface* findSurface(std::string_view name, const Settings& settings) {
  for (const auto* surfaces : {&settings.surfaces, &builtInSurfaces()})
    for (const Surface& surface : *surfaces)
      if (std::ranges::equal(surface.name, name, {}, lowerLetter, lowerLetter)) return &surface;
  return nullptr;
}

std::string surfaceNames(const Settings& settings) {
  std::string names;
  for (const auto* surfaces : {&settings.surfaces, &builtInSurfaces()})
    for (const Surface& surface : *surfaces)
      if (findSurface(surface.name, settings) == &surface) names += (names.empty() ? "" : ", ") + surface.name;
  return names;
}

float protectionOf(const Surface& surface, float thickness) {
  const bool thickEnough = thickness <= 0 || thickness >= surface.thickness;
  return surface.protection * (thickEnough ? 1 : thickness / surface.thickness);
}

bool appliesTo(const Rule& rule, const Mesh& mesh) {
  const auto matches = [&](const std::string& name) { return matchesGlob(rule.object, name); };
  return matchesGlob(rule.material, mesh.material) &&
         (matches(mesh.object) || std::ranges::any_of(mesh.groups, matches));
}

bool reachesAny(const Rule& rule, const Level& level) {
  return std::ranges::any_of(level.meshes, [&](const Mesh& mesh) { return appliesTo(rule, mesh); });
}

std::string describeReach(const Rule& rule) {
  if (rule.material == "*") return rule.object == "*" ? "everything" : fmt::format("the object '{}'", rule.object);
  return fmt::format("the material '{}'{}", rule.material,
                     rule.object == "*" ? "" : fmt::format(" of '{}'", rule.object));
}

MeshClass classOf(const Mesh& mesh, const Settings& settings) {
  const Guess guess = guessFor(mesh, settings);
  Rule rule = combinedRule(mesh, settings);

  MeshClass result;
  result.kind = isOverruled(mesh, guess.kind, rule) ? MeshKind::solid : guess.kind;
  result.surface = *findSurface(rule.surface ? *rule.surface : guess.surface, settings);
  result.health = rule.health.value_or(kInfinity);
  result.door = rule.door.value_or(guess.door && !rule.diggable.value_or(false));
  result.diggable = rule.diggable.value_or(false) && !result.door;
  result.givesCover = rule.cover.value_or(true);
  result.tags = std::move(rule.tags);
  result.favour = rule.favour.value_or(0);

  result.ignoredByRule = rule.ignore.value_or(false) || result.health <= 0;
  if (result.ignoredByRule || result.kind >= MeshKind::sky) {
    result.blocks = result.hides = false;
  } else {
    result.blocks = rule.blocks.value_or(result.surface.blocks && !isAbsent(result.kind) && mesh.role != Role::visual);
    result.hides =
        rule.hides.value_or(result.surface.hides && result.kind == MeshKind::solid && mesh.role != Role::collision);
  }
  result.ignored = !result.blocks && !result.hides;
  if (result.ignoredByRule || result.kind >= MeshKind::sky) return result;

  result.cost = rule.cost.value_or(1);
  result.walkable = rule.walkable.value_or(true);
  if (rule.walkable != true && result.kind == MeshKind::water) result.liquid = Liquid::water;
  if (rule.walkable != true && guess.deadly) result.liquid = Liquid::deadly;
  return result;
}

bool isSettledByRule(const Mesh& mesh, const Settings& settings) {
  const Rule rule = combinedRule(mesh, settings);
  return rule.surface || rule.ignore || rule.blocks || rule.hides;
}

std::string explainClass(const Mesh& mesh, const Settings& settings) {
  const Guess guess = guessFor(mesh, settings);
  const Rule rule = combinedRule(mesh, settings);
  std::string why;
  const auto add = [&](const std::string& clause) { why += (why.empty() ? "" : "; ") + clause; };
  if (!rule.ignore.value_or(false) && !isOverruled(mesh, guess.kind, rule))
    add(fmt::format(fmt::runtime(guess.reason), guess.word));
  if (mesh.properties && decidesClass(*mesh.properties)) add("its own properties apply");
  for (const Rule& each : settings.rules)
    if (decidesClass(each) && appliesTo(each, mesh)) add(fmt::format("a rule for {} applies", describeReach(each)));
  return why;
}

}  // namespace coverbake::inline classifier
