// One NPC's query, from its checks to its answer.
#pragma once

#include "cover/question.hpp"
#include "state/scratch.hpp"

namespace coverbake::runtime {

Answer findCover(const World& world, const CoverQuery& query, const Asker& asker, Scratch& scratch);

}  // namespace coverbake::runtime
