// The tests that a query puts one point through, from the cheapest to the dearest, and the score that it comes to.
#pragma once

#include <optional>

#include "state/scratch.hpp"

namespace coverbake::runtime {

/// A chance of at least this counts as yes.
inline constexpr float kLikely = 0.5F;

/// Whether two bodies would touch.
bool overlap(const Claim& a, const Claim& b);
Claim claimOn(const WorldData& world, const Point& point, NpcId npc);

/// The parts of a query that a squad's assignment sets for itself.
struct Asker {
  const Claims* claims = nullptr;
  PointId held = PointId::none;
  std::size_t count = 1;
};

Answer findCover(const World& world, const CoverQuery& query, const Asker& asker, Scratch& scratch);

/// Each test fills in what it learns about the prospect, and says why it fails, if it does.
class Evaluator {
 public:
  using Verdict = std::optional<Rejection>;

  /// `start` is set unless the query searches no paths on the navmesh.
  Evaluator(const CoverQuery& query, const Asker& asker, const std::optional<Place>& start, Scratch& scratch);

  Verdict testFacts(Prospect& prospect) const;
  /// With rays to come, these two let through the points that the tables may have misjudged.
  Verdict testShelter(Prospect& prospect) const;
  Verdict testShot(Prospect& prospect);
  /// A path is of no use if it costs the score more than `spare`.
  Verdict testRoute(Prospect& prospect, float spare);
  Verdict testRays(Prospect& prospect) const;

  /// Once its route is known, its score; before, the most that it can come to.
  float score(const Prospect& prospect, std::vector<Term>* terms = nullptr) const;

 private:
  const std::uint8_t* tablesOf(const Prospect& prospect) const;
  float leastChance() const { return query_.blocked ? doubt_ : kLikely; }
  Verdict testCriteria(Prospect& prospect);
  /// `chance(side, muzzle, eye)` is that of a clear line from a muzzle, but for obstacles.
  template <class Chance>
  void aim(Choice& choice, Chance chance) const;
  std::optional<float> walkTo(const Prospect& prospect, float limit);
  float exposedShare() const;
  float nearestThreat(Vec3 p) const;

  const CoverQuery& query_;
  const std::optional<Place> start_;
  Scratch& scratch_;
  CoverScratch& memory_;
  const WorldData& world_;
  const Body& body_;
  Vec3 center_;
  float maxPath_, startRange_, perRadius_, doubt_;
  PointId held_;
};

}  // namespace coverbake::runtime
