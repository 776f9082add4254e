// Places a body at a point: where on the point's line it stands, which way it faces, and where its muzzle goes.
#pragma once

#include "cover/judge.hpp"

namespace coverbake::runtime {

/// Gives the candidate its best stance, or its point's own if the query does not slide. It fails if the body has no
/// room at any of them.
Verdict place(const Judge& judge, Candidate& candidate);

/// Where the asker stands by the candidate's point, if it is known to be there.
std::optional<Pose> poseOfAsker(const Question& question, const Candidate& candidate);

/// Turns the figure to whichever threat it does best against, without moving it, and puts the result in `choice`.
void turnInPlace(const Judge& judge, const Figure& figure, Choice& choice);

}  // namespace coverbake::runtime
