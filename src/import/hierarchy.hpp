// Checks a file's tree of nodes before Assimp, which follows it by recursion and copies every instance, gets to it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace coverbake::detail {

struct Branch {
  std::vector<std::size_t> children;  ///< A branch may be the child of several.
  std::size_t triangles = 0;          ///< Its own.
};

/// Throws a `Failure` if the tree whose root is the last branch has a cycle, or unfolds to more than the limits allow.
void checkHierarchy(const std::filesystem::path& file, std::span<const Branch> branches);

}  // namespace coverbake::detail
