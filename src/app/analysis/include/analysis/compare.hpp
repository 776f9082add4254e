// What differs between two bakes of a level.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "files/baked_json.hpp"

namespace coverbake::app::inline analysis {

struct Tolerances {
  float metres = 0.05F;  ///< Positions, muzzles and lengths, of points and of lines.
  float degrees = 5;     ///< Facing and arc.
  float share = 0.1F;    ///< Openness, shelter, protection and shields, which run from 0 to 1.
  float match = 0.5F;    ///< Metres within which two points with different ids are one that moved.
};

/// One point, as it was and as it is. They point into the two worlds.
struct Change {
  const Point* before;
  const Point* after;
  std::vector<std::string_view> fields;  ///< Those of the JSON file that differ by more than their tolerance.

  bool moved() const { return fields.front() == "position" || fields.front() == "facing"; }
};

struct Comparison {
  std::vector<const Point*> added;    ///< In the new world.
  std::vector<const Point*> removed;  ///< In the old one.
  std::vector<Change> changed;
  std::size_t same = 0;

  std::size_t differences() const { return added.size() + removed.size() + changed.size(); }
};

/// Matches points by id, and the rest by place. A new id is no change in itself, nor is a new number for an island
/// that holds the same points.
Comparison compare(const World& before, const World& after, const Tolerances& tolerances = {});

struct LineChange {
  const Line* before;
  const Line* after;
  std::vector<std::string_view> fields;
};

struct LineComparison {
  std::vector<const Line*> added, removed;
  std::vector<LineChange> changed;

  std::size_t differences() const { return added.size() + removed.size() + changed.size(); }
};

/// Matches lines likewise. Neither function compares what a world of version 1 did not measure.
LineComparison compareLines(const World& before, const World& after, const Tolerances& tolerances = {});

/// A link that has changed counts as one that was removed and one that was added.
struct LinkComparison {
  std::vector<ListedLink> added, removed;

  std::size_t differences() const { return added.size() + removed.size(); }
};

/// It finds no differences if either world is too old to list its links.
LinkComparison compareLinks(const World& before, const World& after, const Tolerances& tolerances = {});

}  // namespace coverbake::app::inline analysis
