// The tests that need neither sight nor a path. A new need is a member of `Needs`, and a line in filter.cpp.
#pragma once

#include "cover/question.hpp"

namespace coverbake::runtime {

/// Makes the candidate for a point. It stands on the point, and has the health and protection that damage has left.
Candidate candidateFor(const Question& question, PointAddress address);

/// Tests what the point itself says: its kind, where it lies, and its condition.
Verdict filter(const Question& question, const Candidate& candidate);

/// Tests whether a body may stand at a place by that point: where it lies toward the threats, and what is there now.
Verdict filterPlace(const Question& question, PointId point, Vec3 feet);

/// Lets the game's criteria reject the candidate, and appends their ratings of it.
Verdict applyCriteria(const Question& question, Candidate& candidate, Vector<float>& ratings);

}  // namespace coverbake::runtime
