// Streaming: one world that is made of the loaded tiles of any number of files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>

#include "coverbake/workspace.hpp"
#include "coverbake/world.hpp"

namespace coverbake {

/// The bytes of a `.cover` file, wherever the game keeps them.
struct Reader {
  std::uint64_t size = 0;
  /// Fills all of `into` with the bytes from `offset` on, or gives false. Only `open` and `update` call it.
  std::function<bool(std::uint64_t offset, std::span<std::byte> into)> read;
};

/// Stands for one file of a `WorldStream`.
enum class SubLevelId : std::uint32_t {};

/// What one `WorldStream::update` did.
struct StreamUpdate {
  /// Each body's part of a tile, and its sight, count as one each. Sight that is too dense for one update counts in
  /// each that loads some of it.
  std::size_t loaded = 0, dropped = 0;
  std::size_t pending = 0;  ///< What is wanted and still not loaded, since the limit was met.
  std::uint32_t steps = 0;
};

/// Every method may be called from any thread. Each change publishes a new `World`, which shares the tiles that did
/// not change with the last one. `Claims` and `Damage` hold across all of them.
class WorldStream {
 public:
  WorldStream();
  ~WorldStream();
  WorldStream(const WorldStream&) = delete;
  WorldStream& operator=(const WorldStream&) = delete;

  /// Adds a file, and reads its index but none of its tiles. All the files must have the same bodies, and be in the
  /// same coordinates. Objects of the same name are one object. A file of version 1 cannot be joined with another.
  Result<SubLevelId> open(Reader reader);
  Result<SubLevelId> open(const std::filesystem::path& file);

  /// Drops a file and all its tiles.
  void close(SubLevelId subLevel);

  /// Loads the tiles that the regions touch, as `World::load` would, and drops all the others. The nearest to the
  /// regions' centres come first. By default there is no limit; under any limit, it loads at least one tile, or a
  /// thousand triangles of a dense one. After an error, the world is as it was.
  Result<StreamUpdate> update(std::span<const Bounds> regions, const WorkLimit& limit = {});

  /// The latest state. This never waits for an update.
  World world() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace coverbake
