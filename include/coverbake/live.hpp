// A baked level that follows changes to its geometry while the game runs.
#pragma once

#include <future>
#include <memory>
#include <optional>
#include <string>

#include "coverbake/bake.hpp"

namespace coverbake {

/// Every method may be called from any thread.
///
/// A change returns at once, and is applied in its turn on the level's own thread. Its future gives the first
/// snapshot that shows it, or throws a `Failure` if it was refused, in which case nothing changed. After any
/// changes, the snapshot is byte for byte what `bake` gives for `level()`. A mesh is classified once, as it enters.
class LiveLevel {
 public:
  /// Bakes the level. Given a world that was baked with `BakeOptions::forLive` and loaded whole, it bakes only the
  /// tiles that the world lacks or that differ from `level` and `settings`, and warns if there are any. Of the options,
  /// only `threads`, `jobs`, `progress` and `cancel` may be set. The last ends with this call.
  LiveLevel(Level level, const Settings& settings, const World& baked = {}, const BakeOptions& options = {});
  /// Finishes the changes that are waiting.
  ~LiveLevel();
  LiveLevel(const LiveLevel&) = delete;
  LiveLevel& operator=(const LiveLevel&) = delete;

  /// The latest whole state. Does not wait for changes in progress.
  World snapshot() const;

  /// A mesh whose object exists already becomes part of it. See `boxMesh` for boxes.
  std::future<World> add(Mesh mesh);
  std::future<World> move(std::string object, Vec3 by);
  /// Turns an object about the vertical through `pivot`, as `Box::yaw` does, and then moves it.
  std::future<World> move(std::string object, Vec3 by, float degrees, Vec3 pivot);
  std::future<World> remove(std::string object);

  /// The first diggable object on the straight line between two places, unless something else is in front of it.
  /// It sees the geometry with every change that has begun, and does not wait for their rebuilds.
  std::optional<std::string> traceDiggable(Vec3 from, Vec3 to) const;

  /// A copy of the geometry, with every change that has begun.
  Level level() const;

  /// The report of the first bake.
  const BakeReport& report() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace coverbake
