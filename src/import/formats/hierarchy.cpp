#include "formats/hierarchy.hpp"

#include "import/input.hpp"
#include "import/limits.hpp"

namespace coverbake::importer {
namespace {

/// Walks the tree as it will unfold. The limits end the walk long before a bomb of instances does any harm.
struct Walk {
  const std::filesystem::path& file;
  std::span<const Branch> branches;
  std::vector<bool> isOpen;
  std::size_t nodes = 0;
  std::size_t triangles = 0;

  void visit(std::size_t index, std::size_t depth) {
    if (index >= branches.size()) refuseDamaged(file, "it names a node that does not exist");
    if (isOpen[index]) refuseDamaged(file, "a node is its own ancestor");
    checkLimit(file, depth, kMaxNesting, "levels of nesting");
    checkLimit(file, ++nodes, kMaxNodes, "objects");
    checkLimit(file, triangles += branches[index].triangles, kMaxTriangles, "triangles");
    isOpen[index] = true;
    for (const std::size_t child : branches[index].children) visit(child, depth + 1);
    isOpen[index] = false;
  }
};

}  // namespace

void checkHierarchy(const std::filesystem::path& file, std::span<const Branch> branches) {
  Walk{file, branches, std::vector<bool>(branches.size())}.visit(branches.size() - 1, 0);
}

}  // namespace coverbake::importer
