// Containers whose memory comes from the game's allocator. Everything that the runtime keeps is made of these.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "coverbake/hooks.hpp"

namespace coverbake::inline core {

using detail::Hooked;
using detail::Vector;

using String = std::basic_string<char, std::char_traits<char>, detail::HookedAllocator<char>>;

template <class Key, class Value>
using Map = std::map<Key, Value, std::less<>, detail::HookedAllocator<std::pair<const Key, Value>>>;

template <class T, class... Arguments>
std::shared_ptr<T> makeShared(Arguments&&... arguments) {
  return std::allocate_shared<T>(detail::HookedAllocator<T>(), std::forward<Arguments>(arguments)...);
}

}  // namespace coverbake::inline core
