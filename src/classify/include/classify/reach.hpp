// What a rule reaches, for the messages that tell a designer about it.
#pragma once

#include <string>

#include "coverbake/level.hpp"

namespace coverbake::inline classifier {

/// Whether the rule applies to any of the level's meshes.
bool reachesAny(const Rule& rule, const Level& level);

/// Names a rule by what it matches, as "the object 'Gate*'". Its number would count through every layer of the config.
std::string describeReach(const Rule& rule);

}  // namespace coverbake::inline classifier
