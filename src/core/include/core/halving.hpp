// Divides things into small groups of neighbours.
#pragma once

#include <algorithm>
#include <span>

#include "coverbake/math.hpp"

namespace coverbake::inline core {

/// Halves the items across their longest extent, again and again, and visits each group that has at most `most`. The
/// items' own order breaks ties, so the groups do not depend on the order in which they came.
template <class Item, class PlaceOf, class Visit>
void forEachNeighbourhood(std::span<Item> items, std::size_t most, const PlaceOf& placeOf, const Visit& visit) {
  if (items.size() <= most) return visit(items);
  Bounds bounds;
  for (const Item& item : items) bounds.add(placeOf(item));
  const Vec3 size = bounds.max - bounds.min;
  const float Vec3::*axis = size.x >= size.z ? &Vec3::x : &Vec3::z;
  if (size.y > size.*axis) axis = &Vec3::y;

  const std::size_t half = items.size() / 2;
  std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), [&](const Item& a, const Item& b) {
    const float first = placeOf(a).*axis;
    const float second = placeOf(b).*axis;
    return first != second ? first < second : a < b;
  });
  forEachNeighbourhood(items.first(half), most, placeOf, visit);
  forEachNeighbourhood(items.subspan(half), most, placeOf, visit);
}

}  // namespace coverbake::inline core
