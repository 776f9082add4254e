// A candidate's score: the sum of each weight times its measure.
//
// A new weight is a member of `Weights`, and one line in score.cpp. To offer it to C, give `coverbake_wants` a member
// at its end, and pair the two in c/cover.cpp.
#pragma once

#include "cover/question.hpp"

namespace coverbake::runtime {

/// Once the candidate has passed every stage, this is its score. Before, it is the most that its score can come to.
/// If `terms` is set, the parts that are not zero are appended to it.
float score(const Question& question, const Candidate& candidate, std::span<const float> ratings,
            Vector<Term>* terms = nullptr);

/// Whether the candidate has, or may yet have, the shot that puts it before all those without one.
bool mayComeFirst(const Question& question, const Candidate& candidate);

}  // namespace coverbake::runtime
