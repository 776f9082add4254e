// Shares points out among a squad, by branch and bound over each member's best few.
#pragma once

#include "cover/candidate.hpp"
#include "effort.hpp"

namespace coverbake::runtime {

/// One choice that a member could make.
struct Option {
  Choice choice;
  Claim room;
  Vec3 target;                        ///< The eye that its shot is at, if it has one.
  float bunching = 0, crossfire = 0;  ///< What the member loses by each, which is never below zero.
};

struct Member {
  std::size_t firstOption = 0, endOption = 0;
  std::size_t trying = 0, best = 0;  ///< Each is an option, or `endOption` for none.
  double ceiling = 0;                ///< The most that it and all later members can be worth.
};

struct SquadScratch {
  Vector<Member> members;
  Vector<Option> options;
  Vector<Choice> choices;
  Vector<Term> terms;
};

/// Sets each member's `best`. It tries at most `maxTries` options, but always finishes the greedy assignment.
void assign(std::span<Member> members, std::span<const Option> options, std::size_t maxTries, Effort& effort);

}  // namespace coverbake::runtime
