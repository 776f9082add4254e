// Checks a file's tree of nodes before Assimp, which follows it by recursion and copies every instance, gets to it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace coverbake::importer {

struct Branch {
  std::vector<std::size_t> children;  ///< A branch may be the child of several.
  std::size_t triangles = 0;          ///< Its own.
};

/// Throws a `Failure` if the tree whose root is the last branch has a cycle, or unfolds to more than the limits allow.
void checkHierarchy(const std::filesystem::path& file, std::span<const Branch> branches);

/// A tree whose nodes are known by id, and may be named before they are met.
template <class Id>
class NamedTree {
 public:
  void addNode(Id id) { indices_.emplace(id, indices_.size()); }

  /// Has no effect unless both turn out to be nodes.
  void connect(Id child, Id parent) { connections_.emplace_back(child, parent); }

  void check(const std::filesystem::path& file, Id root) {
    std::vector<Branch> branches(indices_.size() + 1);
    indices_[root] = branches.size() - 1;
    for (const auto& [child, parent] : connections_)
      if (indices_.contains(child) && indices_.contains(parent))
        branches[indices_[parent]].children.push_back(indices_[child]);
    checkHierarchy(file, branches);
  }

 private:
  std::map<Id, std::size_t> indices_;
  std::vector<std::pair<Id, Id>> connections_;
};

}  // namespace coverbake::importer
