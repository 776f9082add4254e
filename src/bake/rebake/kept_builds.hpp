// The tile builds that a world carries, from which a live level starts without baking. They have the cache's keys, so
// one that was made from other triangles, settings or code is simply not found.
#pragma once

#include <map>
#include <mutex>

#include "tile_build.hpp"

namespace coverbake::baker {

class KeptBuilds {
 public:
  /// `find` looks among the builds of `earlier`. Unless `keeps` is set, `keep` and `attachTo` do nothing.
  KeptBuilds(World earlier, bool keeps);

  /// Any thread may call these two.
  std::optional<TileBuild> find(std::uint64_t key) const;
  void keep(std::uint64_t key, const TileBuild& built);

  /// Gives the same world, carrying the builds that were kept.
  World attachTo(const World& world) const;

 private:
  World earlier_;
  std::map<std::uint64_t, std::span<const std::byte>> found_;  ///< These are the bytes of `earlier_`.
  bool keeps_;
  std::mutex mutex_;
  std::map<std::uint64_t, std::vector<std::byte>> kept_;
};

}  // namespace coverbake::baker
