// Where the human can stand, by stock Recast over the whole level at once.
#pragma once

#include <Recast.h>

#include <memory>
#include <random>
#include <vector>

#include "level.hpp"

namespace judge {

using Heightfield = std::unique_ptr<rcCompactHeightfield, decltype(&rcFreeCompactHeightfield)>;

/// Throws if a step of Recast has failed.
void requireRecast(bool succeeded, const char* step);

/// The walkable spans of a level, less those within `clearance` metres of an edge.
Heightfield findWalkable(const Level& level, float cellSize, float cellHeight, float clearance);

/// The spans of a heightfield as the nodes of a graph.
class SpanGraph {
 public:
  static constexpr int kNone = -1;

  explicit SpanGraph(Heightfield field);

  int size() const { return field_->spanCount; }
  bool isWalkable(int span) const { return field_->areas[span] != RC_NULL_AREA; }
  /// Whether a span is in an even row and an even column, as one in four is.
  bool isEven(int span) const { return cells_[span].x % 2 == 0 && cells_[span].z % 2 == 0; }
  vec3 position(int span) const;
  /// The walkable span next to this one in one of Recast's four directions, or `kNone`.
  int neighbour(int span, int direction) const;

 private:
  struct Cell {
    int x;
    int z;
  };

  Heightfield field_;
  std::vector<Cell> cells_;
};

/// A place every 0.2 m on each walkable island of at least 25 square metres.
std::vector<vec3> standingPlaces(const Level& level);

/// Draws standing places in an order that is the same with every standard library.
class RandomPlaces {
 public:
  RandomPlaces(const Level& level, unsigned seed) : places_(standingPlaces(level)), random_(seed) {}
  const std::vector<vec3>& all() const { return places_; }
  bool empty() const { return places_.empty(); }
  vec3 next() { return places_[random_() % places_.size()]; }

 private:
  std::vector<vec3> places_;
  std::mt19937 random_;
};

}  // namespace judge
