// Turns the states of a simulation into things that each have a lifetime, so that the page holds each of them once.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "columns.hpp"
#include "viewer/scene.hpp"

namespace coverbake::app::viewer {

template <class Item>
struct Lived {
  const World* world;  ///< It is the first state that has the item.
  Item item;
  std::optional<Timeline::Lifetime> lifetime;  ///< It is empty outside a simulation.

  /// Adds the lifetime to a row of a table.
  void addTimes(Table& table) const {
    if (!lifetime) return;
    table.floats("from").add(lifetime->from);
    table.floats("until").add(lifetime->until);
  }
};

/// `itemsOf` lists a world's items. One lives on in the next state if that has an item with its key that `isSame`.
template <class ItemsOf>
auto historyOf(const Scene& scene, ItemsOf itemsOf, const auto& keyOf, const auto& isSame) {
  using Item = typename std::invoke_result_t<ItemsOf, const World&>::value_type;
  std::vector<Lived<Item>> history;
  if (!scene.timeline) {
    for (const Item& item : itemsOf(scene.world)) history.push_back({&scene.world, item, std::nullopt});
    return history;
  }
  std::multimap<std::decay_t<decltype(keyOf(std::declval<Item>()))>, std::size_t> alive;
  for (const Timeline::State& state : scene.timeline->states) {
    auto unmatched = std::exchange(alive, {});
    for (const Item& item : itemsOf(state.world)) {
      if (const auto known = unmatched.find(keyOf(item));
          known != unmatched.end() && isSame(history[known->second].item, item)) {
        alive.insert(unmatched.extract(known));
        continue;
      }
      alive.emplace(keyOf(item), history.size());
      history.push_back({&state.world, item, Timeline::Lifetime{state.from}});
    }
    for (const auto& [key, gone] : unmatched)
      if (auto& lifetime = history[gone].lifetime) lifetime->until = state.from;
  }
  return history;
}

}  // namespace coverbake::app::viewer
