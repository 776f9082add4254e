// What a Workspace holds.
#pragma once

#include "cover/assignment.hpp"
#include "coverbake/workspace.hpp"
#include "nav/path_finder.hpp"

/// This is in `detail` because the public `Workspace` names it.
struct coverbake::detail::Scratch : Hooked {
  runtime::Graph graph;
  runtime::PathFinder pathFinder{graph};  ///< It has memory of its own, so that a path can go on after other calls.

  // Every other call works in these.
  runtime::Effort effort;
  runtime::Router router{graph, effort};
  runtime::CoverScratch cover;
  runtime::SquadScratch squad;
  runtime::Trail trail;
  runtime::Route route;
  Vector<float> areas;
};

namespace coverbake::runtime {
using detail::Scratch;
}
