#include "support/choices.hpp"

#include "support/text.hpp"

namespace coverbake::app::inline support {

std::string bodyNames(std::span<const Body> bodies) {
  std::vector<std::string> names;
  for (const Body& body : bodies) names.push_back(body.name);
  return joined(names, ", ");
}

std::vector<std::pair<std::string, Tactic>> tacticWords() {
  std::vector<std::pair<std::string, Tactic>> words;
  for (const Tactic tactic : {Tactic::takeCover, Tactic::defend, Tactic::advance, Tactic::flank, Tactic::retreat})
    words.emplace_back(toString(tactic), tactic);
  return words;
}

}  // namespace coverbake::app::inline support
