// The last resort of a query that finds no cover: a place in the open to fire from.
#pragma once

#include "cover/judge.hpp"
#include "state/scratch.hpp"

namespace coverbake::runtime {

/// Of the places within a few steps that have a shot, this gives the one that the least of the threats see, and of
/// those the nearest. The routes must have been begun.
std::optional<Choice> findFiringPosition(const Judge& judge, Scratch& scratch);

}  // namespace coverbake::runtime
