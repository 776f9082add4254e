#include "support/choices.hpp"

#include <fmt/core.h>

#include "core/bodies.hpp"
#include "core/tiles.hpp"
#include "support/options.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline support {

std::string bodyNames(std::span<const Body> bodies) {
  std::vector<std::string> names;
  for (const Body& body : bodies) names.push_back(body.name);
  return joined(names, ", ");
}

std::uint8_t bodyNamed(std::span<const Body> bodies, const std::string& name) {
  if (const auto index = findBody(bodies, name)) return *index;
  throw wrongOption(fmt::format("there is no body `{}`", name), "the bodies are " + bodyNames(bodies));
}

void checkPlace(std::string_view option, Vec3 place) {
  if (!inRange(place))
    throw wrongOption(fmt::format("{} is further from the origin than any level reaches", option), "give it in metres");
}

std::vector<std::pair<std::string, Tactic>> tacticWords() {
  std::vector<std::pair<std::string, Tactic>> words;
  for (const Tactic tactic : {Tactic::takeCover, Tactic::defend, Tactic::advance, Tactic::flank, Tactic::retreat})
    words.emplace_back(toString(tactic), tactic);
  return words;
}

}  // namespace coverbake::app::inline support
