// Seeded questions about the sample yard, in the words of the first release alone. version1_yard.txt holds what that
// release answered, when this was compiled against it.
#pragma once

#include <random>
#include <string>

#include "coverbake/claims.hpp"
#include "coverbake/damage.hpp"

namespace coverbake::test {

/// One line for each question: the status, and each choice's point, side and chance of hiding.
inline std::string answersAboutYard(const World& world) {
  std::mt19937 random(1);
  const auto metres = [&] { return static_cast<float>(random() % 2800) / 100 - 14; };
  const auto describe = [](const Choice& choice) {
    if (choice.point == nullptr) return std::string(" none");
    return " " + toString(choice.point->id) + "/" + std::string(choice.side ? toString(*choice.side) : "-") + "/" +
           std::to_string(std::lround(100 * choice.hidden));
  };
  Workspace workspace;
  Damage damage;
  damage.apply(world, nameId("Crate_4"), 1000);
  std::string text;
  for (int i = 0; i < 100; ++i) {
    const std::array threats{Vec3{metres(), 1.6F, metres()}, Vec3{metres(), 1.6F, metres()}};
    const Vec3 from{metres(), 0, metres()};
    CoverQuery query = makeQuery(static_cast<Tactic>(i % 5), from, std::span(threats).first(i % 4 == 0 ? 2 : 1));
    query.count = 2;
    if (i % 3 == 0) query.damage = &damage;
    const Answer answer = findCover(world, query, workspace);
    text += toString(answer.status);
    for (const Choice& choice : answer.choices) text += describe(choice);

    if (i % 10 == 0) {
      std::array squad{query, query, query};
      for (std::size_t member = 0; member < squad.size(); ++member) squad[member].npc = NpcId{member + 1};
      Claims claims;
      std::vector<std::string> taken;
      for (const Choice& choice : assignSquad(world, squad, claims, workspace)) taken.push_back(describe(choice));
      std::sort(taken.begin(), taken.end());  // The members are alike, so any of them may take any of the points.
      text += " squad";
      for (const std::string& each : taken) text += each;
    }
    text += '\n';
  }
  return text;
}

}  // namespace coverbake::test
