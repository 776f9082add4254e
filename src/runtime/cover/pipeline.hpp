// Finds the best points for a question, while testing as few as it can.
#pragma once

#include "cover/holding.hpp"
#include "cover/ranking.hpp"
#include "state/scratch.hpp"

namespace coverbake::runtime {

class Pipeline {
 public:
  /// It looks for whole or for partial cover, as `wanted` says. The routes must have been begun.
  Pipeline(const Question& question, Refuge wanted, std::size_t count, const Holding& holding, Sights& sights,
           Scratch& scratch);

  /// The answer's status is `found`, `noneSuitable` or `noneInRadius`. Its choices are in `scratch.cover`.
  Answer run();

 private:
  std::span<Candidate> gather();
  Verdict runNextStage(Candidate& candidate);
  Verdict placeBody(Candidate& candidate) const;
  Verdict judgeSight(Candidate& candidate);
  Verdict confirm(Candidate& candidate);
  Verdict testSightNeeds(const Choice& choice) const;
  bool hidesEnough(float hidden) const;
  void look(const Judge& judge, Candidate& candidate) const;
  bool passes(Verdict verdict);

  const Question& question_;
  const Refuge wanted_;
  const Holding& holding_;
  const Judge byFile_, byGame_;
  Scratch& scratch_;
  Ranking ranking_;
  Answer answer_;
};

}  // namespace coverbake::runtime
