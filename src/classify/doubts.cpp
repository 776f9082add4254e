// Tells the designer where a name decided much, or was not believed.
#include <fmt/core.h>

#include <map>
#include <set>
#include <tuple>

#include "mesh/shape.hpp"
#include "steps.hpp"
#include "vocabulary.hpp"

namespace coverbake::inline classifier {
namespace {

// These are square metres of surface. A barrier of 3 m has about 10, and a wall of 8 by 3 m about 50.
constexpr float kLeastOverruledArea = 10;
constexpr float kLeastRemovedArea = 50;

/// Meshes that share all of these get one warning.
struct Cause {
  Doubt::Outcome outcome;
  std::string_view word, material, takenFor;

  auto operator<=>(const Cause&) const = default;
};

Diagnostic warningFor(const Cause& cause, const std::set<std::string_view>& objects) {
  const std::string_view first = *objects.begin();
  const std::string subject =
      fmt::format("\"{}\"{}, of the material \"{}\",", first,
                  objects.size() > 1 ? fmt::format(" (and {} more)", objects.size() - 1) : "", cause.material);
  const std::string help = fmt::format(
      R"(settle it with a rule: {{"object": "{}", "ignore": true}} leaves it out, and "surface": "solid" keeps it)",
      first);
  if (cause.outcome == Doubt::Outcome::believed)
    return {"large-guess",
            fmt::format("{} is large and opaque, but is taken for {} because of the word '{}'", subject, cause.takenFor,
                        cause.word),
            help};
  return {"doubtful-name",
          fmt::format("{} is taken for a solid in spite of the word '{}', since its shape, its material or its setting "
                      "says otherwise",
                      subject, cause.word),
          help};
}

}  // namespace

std::vector<Diagnostic> warnOfDoubts(std::span<Mesh* const> meshes, std::span<const Doubt> doubts,
                                     const Settings& settings) {
  std::map<Cause, std::set<std::string_view>> causes;
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    const Mesh& mesh = *meshes[i];
    const auto [outcome, word] = doubts[i];
    // The file or the geometry has settled a mesh that has any other role. Nobody misses the sky.
    if (outcome == Doubt::Outcome::none || (mesh.role != Role::object && mesh.role != Role::visual) ||
        mesh.guess->kind == MeshKind::sky || isSettledByRule(mesh, settings))
      continue;
    // A material that is called water, on a mesh that is shaped and placed like water, leaves no doubt.
    if (mesh.guess->kind == MeshKind::water && NameWords(mesh.material).subject(Hint::water) != nullptr) continue;
    std::string_view takenFor = mesh.guess->kind == MeshKind::solid ? mesh.guess->surface : toString(mesh.guess->kind);
    if (mesh.guess->deadly) takenFor = "a deadly pool";
    if (measureShape(mesh).area >= (outcome == Doubt::Outcome::believed ? kLeastRemovedArea : kLeastOverruledArea))
      causes[{outcome, word, mesh.material, takenFor}].insert(mesh.object);
  }
  std::vector<Diagnostic> warnings;
  warnings.reserve(causes.size());
  for (const auto& [cause, objects] : causes) warnings.push_back(warningFor(cause, objects));
  return warnings;
}

}  // namespace coverbake::inline classifier
