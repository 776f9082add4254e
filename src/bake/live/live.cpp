#include "coverbake/live.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <deque>
#include <shared_mutex>
#include <thread>

#include "baker.hpp"
#include "core/body_metrics.hpp"
#include "intake.hpp"
#include "live/trace.hpp"

namespace coverbake {
namespace {

using baker::Change;
using baker::TiledLevel;

[[noreturn]] void refuse(std::string code, std::string message) {
  throw Failure(Failure::Blame::input, {std::move(code), std::move(message), ""});
}

std::vector<Mesh> takeOut(TiledLevel& level, const std::string& object, Change& change) {
  std::vector<Mesh> meshes = level.remove(object, change);
  if (meshes.empty()) refuse("no-such-object", fmt::format("the level has no object named '{}'", object));
  return meshes;
}

/// A turn about the vertical through `pivot`, and then a step.
struct Move {
  Vec3 by;
  float degrees;
  Vec3 pivot;

  Mesh of(Mesh mesh) const {
    const Vec3 alongX = heading(-radians(degrees));
    const Vec3 alongZ = -leftOf(alongX);
    const auto place = [&](Vec3 vertex) {
      const Vec3 arm = vertex - pivot;
      return degrees == 0 ? vertex + by : pivot + alongX * arm.x + kUp * arm.y + alongZ * arm.z + by;
    };
    if (!mesh.instance) {
      for (Vec3& vertex : mesh.vertices) vertex = place(vertex);
      return mesh;
    }

    // An instance stays one, so that a detailed model need not be simplified again.
    Instance moved{mesh.instance->geometry, mesh.instance->transform};
    auto& [x, y, z] = moved.transform;
    for (std::size_t i = 0; i < x.size(); ++i)
      std::tie(x[i], z[i]) = std::pair(alongX.x * x[i] + alongZ.x * z[i], alongX.z * x[i] + alongZ.z * z[i]);
    const Vec3 shift = place({});
    x.back() += shift.x;
    y.back() += shift.y;
    z.back() += shift.z;
    const bool wasExpanded = mesh.instance->isExpanded;
    mesh.instance = std::make_shared<Instance>(std::move(moved));
    if (wasExpanded) expand(mesh);
    return mesh;
  }
};

const BakeOptions& checked(const BakeOptions& options) {
  if (options.bounds || options.shard || !options.cache.empty() || options.forLive)
    throw Failure(Failure::Blame::settings,
                  {"bad-option", "a live level takes no bounds, shard, cache or forLive", "leave them unset"});
  return options;
}

Baked start(baker::Baker& baker, const World& earlier) {
  Baked first = baker.bakeAll(earlier);
  if (first.report.tilesRebuilt > 0 && !earlier.bodies().empty())
    first.report.warnings.push_back(
        {"live-rebaked",
         fmt::format("the live level had to bake {} of its {} tiles", first.report.tilesRebuilt, first.report.tiles),
         earlier.data().builds.empty()
             ? "bake the file with --live, and load it whole"
             : "bake the file from the same level and settings, with this build of coverbake"});
  return first;
}

}  // namespace

class LiveLevel::State {
 public:
  /// Changes the geometry, or throws and leaves it as it was.
  using Edit = std::function<void(TiledLevel&, Change&)>;

  State(Level level, const Settings& settings, const World& baked, const BakeOptions& options)
      : markers_{.points = level.points, .zones = level.zones, .seeds = level.seeds, .links = level.links},
        baker_(std::move(level), settings, checked(options), {.keepsFootprints = true}),
        first_(start(baker_, baked)),
        snapshot_(std::exchange(first_.world, {})),
        thread_([this] { work(); }) {}

  ~State() {
    post({});
    thread_.join();
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  std::future<World> submit(NameId object, Edit edit) {
    std::packaged_task<World()> task([this, object, edit = std::move(edit)] {
      Change change;
      {
        const std::unique_lock lock(geometryMutex_);
        edit(baker_.level(), change);
      }
      World world = baker_.rebake(std::move(change), object);
      // The old snapshot is freed after the lock, so that no reader waits for that.
      World old = world;
      const std::scoped_lock lock(snapshotMutex_);
      std::swap(old, snapshot_);
      return world;
    });
    std::future<World> result = task.get_future();
    post(std::move(task));
    return result;
  }

  World snapshot() const {
    const std::scoped_lock lock(snapshotMutex_);
    return snapshot_;
  }

  template <class Read>
  auto readGeometry(const Read& read) {
    const std::shared_lock lock(geometryMutex_);
    return read(std::as_const(baker_.level()));
  }

  const BakeReport& report() const { return first_.report; }

  Level level() {
    Level copy = markers_;
    copy.meshes = readGeometry([](const TiledLevel& level) { return level.level().meshes; });
    return copy;
  }

 private:
  /// An empty task ends the thread.
  void post(std::packaged_task<World()> task) {
    const std::scoped_lock lock(queueMutex_);
    queue_.push_back(std::move(task));
    waiting_.notify_one();
  }

  void work() {
    while (true) {
      std::unique_lock lock(queueMutex_);
      waiting_.wait(lock, [&] { return !queue_.empty(); });
      std::packaged_task<World()> task = std::move(queue_.front());
      queue_.pop_front();
      lock.unlock();
      if (!task.valid()) return;
      task();
    }
  }

  const Level markers_;
  baker::Baker baker_;
  Baked first_;
  std::shared_mutex geometryMutex_;
  mutable std::mutex snapshotMutex_;
  World snapshot_;
  std::mutex queueMutex_;
  std::condition_variable waiting_;
  std::deque<std::packaged_task<World()>> queue_;
  std::thread thread_;
};

LiveLevel::LiveLevel(Level level, const Settings& settings, const World& baked, const BakeOptions& options)
    : state_(std::make_unique<State>(std::move(level), settings, baked, options)) {}

LiveLevel::~LiveLevel() = default;

World LiveLevel::snapshot() const { return state_->snapshot(); }

const BakeReport& LiveLevel::report() const { return state_->report(); }

std::future<World> LiveLevel::add(Mesh mesh) {
  const NameId object = nameId(mesh.object);
  return state_->submit(object, [mesh = std::move(mesh)](TiledLevel& level, Change& change) mutable {
    baker::checkMesh(mesh);
    bool hasArea = false;
    for (std::size_t i = 0; i < countTriangles(mesh) && !hasArea; ++i)
      hasArea = baker::Triangle{cornersOf(mesh, i)}.normal() != Vec3{};
    if (!hasArea) refuse("bad-mesh", fmt::format("'{}' has no size", mesh.object));
    baker::classifyNewMesh(mesh, level.settings());
    level.add(std::move(mesh), &change);
  });
}

std::future<World> LiveLevel::move(std::string object, Vec3 by) { return move(std::move(object), by, 0, {}); }

std::future<World> LiveLevel::move(std::string object, Vec3 by, float degrees, Vec3 pivot) {
  const NameId id = nameId(object);
  return state_->submit(
      id, [object = std::move(object), move = Move{by, degrees, pivot}](TiledLevel& level, Change& change) {
        std::vector<Mesh> meshes = takeOut(level, object, change);
        try {
          for (const Mesh& mesh : meshes) level.add(move.of(mesh), &change);
        } catch (const Failure&) {
          level.remove(object, change);
          for (Mesh& mesh : meshes) level.add(std::move(mesh));
          throw;
        }
      });
}

std::future<World> LiveLevel::remove(std::string object) {
  const NameId id = nameId(object);
  return state_->submit(
      id, [object = std::move(object)](TiledLevel& level, Change& change) { takeOut(level, object, change); });
}

std::optional<std::string> LiveLevel::traceDiggable(Vec3 from, Vec3 to) const {
  const Bounds world = Bounds{{}, {}}.grown(kMaxCoordinate);
  if (!world.contains(from) || !world.contains(to) || from == to) return std::nullopt;
  return state_->readGeometry([&](const TiledLevel& level) {
    const baker::ClassedPart* part = baker::firstSolid(level, from, to);
    return part != nullptr && part->diggable ? std::optional(level.nameOf(part->object)) : std::nullopt;
  });
}

Level LiveLevel::level() const { return state_->level(); }

}  // namespace coverbake
