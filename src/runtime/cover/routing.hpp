// The way to a candidate: how long it is, and how much of it is under fire.
#pragma once

#include "cover/question.hpp"
#include "state/scratch.hpp"

namespace coverbake::runtime {

/// Whether the query finds its ways on the file's navmesh, as against the game's own or none at all.
inline bool usesNavmesh(const CoverQuery& query) { return query.needs.reachable && !query.pathLength; }

/// Starts the one search that serves every candidate. Gives false if the asker has no ground to start from.
bool beginRoutes(const Question& question, Scratch& scratch);

/// Finds the way to a candidate, which is of no use if it costs the score more than `spare`. If the way proves long,
/// the candidate is only postponed, with a higher `travel`.
Verdict route(const Question& question, Scratch& scratch, Candidate& candidate, float spare);

}  // namespace coverbake::runtime
