// The tests that a query puts one candidate through, from the cheapest to the dearest, and the score that it comes to.
//
// A new filter is a member of `Needs`, and a line in filters.cpp. A new measure is a member of `Weights`, and a line in
// score.cpp.
#pragma once

#include <optional>

#include "cover/sight_judge.hpp"
#include "state/scratch.hpp"

namespace coverbake::runtime {

bool isValid(const World& world, const CoverQuery& query);

Answer findCover(const World& world, const CoverQuery& query, const Asker& asker, Scratch& scratch);

/// Each test fills in what it learns about the candidate, and says why the candidate fails, if it does.
class Evaluator {
 public:
  using Failed = std::optional<Rejection>;

  /// Gathers what surrounds the query into `scratch.cover`.
  Evaluator(const CoverQuery& query, const Asker& asker, Scratch& scratch);

  /// Starts the search for paths, if the query needs one. Gives false if there is no ground to start from.
  bool beginRoutes();

  /// From now on, a point need hide only part of the body.
  void acceptPartialCover() { partial_ = true; }

  Candidate candidateFor(TileIndex tile, std::uint32_t index) const;

  /// Tests what the point itself says: its kind, its position and its condition.
  Failed testFacts(Candidate& candidate) const;

  /// Decides whether the held point is to be left only for a shot that will last. Call it before any `advance`.
  void judgeHeld(Candidate& held);

  /// Takes the candidate's next test. A path is of no use if it costs the score more than `spare`. If the path proves
  /// long, the candidate is only postponed, with a lower score.
  Failed advance(Candidate& candidate, float spare);

  /// Lets the game's own rays decide. While they are to come, the earlier tests let through what the file rules out.
  Failed confirm(Candidate& candidate);

  /// Once its route is known, this is its score. Before, it is the most that its score can come to.
  float score(const Candidate& candidate, Vector<Term>* terms = nullptr) const;
  bool mayComeFirst(const Candidate& candidate) const;

  CoverCheck check(Candidate candidate, Stance stance);
  std::optional<Choice> firingPosition();

 private:
  // These are in filters.cpp.
  Failed testPosition(Candidate& candidate) const;
  Failed testRoom(const Choice& choice) const;
  Failed testCriteria(Candidate& candidate);
  float nearestThreat(Vec3 p) const;

  // These are in evaluator.cpp.
  Failed testGlance(Candidate& candidate);
  Failed testShot(Candidate& candidate);
  Failed testBody(Candidate& candidate);
  Failed testHidden(const Choice& choice, float least) const;
  void measureFriends(Candidate& candidate) const;
  float leastChance() const { return query_.blocked ? judge_.benefitOfDoubt() : kLikely; }

  // These are in evaluator_route.cpp.
  Failed testRoute(Candidate& candidate, float spare);
  Outcome walkTo(Candidate& candidate, float limit);
  float fractionUnderFire(std::span<const Vec3> turns) const;

  // This is in evaluator_places.cpp, with `firingPosition`.
  void slide(Candidate& candidate);

  const CoverQuery& query_;
  Scratch& scratch_;
  CoverScratch& memory_;
  const WorldData& world_;
  const Body& body_;
  Vec3 center_;
  float maxPath_, startRange_, perRadius_;
  PointId held_;
  bool routes_ = false, partial_ = false;
  bool holdingOut_ = false;  ///< The held point hides, and lacks only a shot.
  SightJudge judge_;
};

}  // namespace coverbake::runtime
