#include "coverbake/hooks.hpp"

#include <cstdio>
#include <cstdlib>
#include <new>

#include "core/assert.hpp"

namespace coverbake {
namespace {

/// This stands in front of each block, and says which allocator takes the block back.
struct alignas(16) BlockHeader {
  decltype(Allocator::release) release;
  void* user;
};

constexpr Allocator kOperatorNew{
    [](std::size_t size, void* /*user*/) { return ::operator new(size); },
    [](void* memory, std::size_t /*size*/, void* /*user*/) { ::operator delete(memory); },
};

Allocator currentAllocator = kOperatorNew;
AssertHandler currentHandler = nullptr;

}  // namespace

void setAllocator(const Allocator& allocator) {
  currentAllocator = allocator.allocate != nullptr && allocator.release != nullptr ? allocator : kOperatorNew;
}

void setAssertHandler(AssertHandler handler) { currentHandler = handler; }

void* detail::allocate(std::size_t size) {
  void* block = currentAllocator.allocate(sizeof(BlockHeader) + size, currentAllocator.user);
  if (block == nullptr) assertFailed("the allocator gave memory", __FILE__, __LINE__);
  return new (block) BlockHeader{currentAllocator.release, currentAllocator.user} + 1;
}

void detail::release(void* memory, std::size_t size) noexcept {
  if (memory == nullptr) return;
  BlockHeader* header = static_cast<BlockHeader*>(memory) - 1;
  header->release(header, sizeof(BlockHeader) + size, header->user);
}

void core::assertFailed(const char* condition, const char* file, int line) {
  if (currentHandler != nullptr)
    currentHandler(condition, file, line);
  else
    std::fprintf(stderr, "%s:%d: coverbake expected that %s\n", file, line, condition);
  std::abort();
}

}  // namespace coverbake
