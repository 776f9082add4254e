// Finds a body by the name that a config or an option gives it.
#pragma once

#include <algorithm>

#include "coverbake/world.hpp"

namespace coverbake::inline core {

/// The empty name stands for the first body.
inline std::optional<std::uint8_t> findBody(std::span<const Body> bodies, std::string_view name) {
  const auto found = std::find_if(bodies.begin(), bodies.end(),
                                  [name](const Body& body) { return name.empty() || body.name == name; });
  if (found == bodies.end()) return std::nullopt;
  return static_cast<std::uint8_t>(found - bodies.begin());
}

}  // namespace coverbake::inline core
