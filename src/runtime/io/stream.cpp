#include "coverbake/stream.hpp"

#include <mutex>

#include "core/geometry.hpp"
#include "io/file_format.hpp"
#include "io/join.hpp"
#include "io/sight_loader.hpp"

namespace coverbake {
namespace {

using namespace runtime;

/// What is loaded of one file, by the entries of its two indices.
struct Loaded {
  Vector<std::shared_ptr<const Tile>> tiles;
  Vector<std::shared_ptr<const Occluders>> sight;
};

struct SubLevel : Hooked {
  SubLevel(SubLevelId number, Source source) : id(number), file(std::move(source)) {}

  SubLevelId id;
  CoverFile file;
  Loaded loaded;
};

/// An entry that an update has to read.
struct Wanted {
  float distance;
  bool isSight;
  std::size_t subLevel, entry;

  friend auto operator<=>(const Wanted&, const Wanted&) = default;
};

/// One sub-level's tile of a column. It is null if it is not loaded.
struct SubLevelTile {
  std::pair<std::uint8_t, TileCoord> key;
  std::size_t subLevel;
  std::shared_ptr<const Tile> tile;
};

/// A tile that several sub-levels make together. It is kept so that the next world can share it.
struct JoinedTile {
  Vector<std::shared_ptr<const Tile>> parts;
  std::shared_ptr<const Tile> whole;
};

Diagnostic cannotJoin(const std::string& why, const char* help) { return {"cannot-join", why, help}; }

float distanceToCenters(std::span<const Bounds> regions, TileCoord coord) {
  const Vec3 middle = cornerOf(coord) + Vec3{kTileSize, 0, kTileSize} / 2;
  float least = kInfinity;
  for (const Bounds& region : regions) least = std::min(least, flatDistance(middle, mix(region.min, region.max, 0.5F)));
  return least;
}

}  // namespace

class WorldStream::State : public Hooked {
 public:
  World world() const {
    const std::scoped_lock lock(worldMutex_);
    return world_;
  }

  Result<SubLevelId> open(Source source) {
    const std::scoped_lock lock(changeMutex_);
    auto added = std::make_unique<SubLevel>(SubLevelId{opened_}, std::move(source));
    if (auto error = added->file.open()) return *std::move(error);
    if (auto error = admit(added->file)) return *std::move(error);
    added->loaded.tiles.resize(added->file.tiles().size());
    added->loaded.sight.resize(added->file.sight().size());
    subLevels_.push_back(std::move(added));
    joinOutlines();
    publish();
    return SubLevelId{opened_++};
  }

  void close(SubLevelId id) {
    const std::scoped_lock lock(changeMutex_);
    halfLoaded_.reset();
    std::erase_if(subLevels_, [id](const auto& subLevel) { return subLevel->id == id; });
    joinOutlines();
    publish();
  }

  Result<StreamUpdate> update(std::span<const Bounds> regions, const WorkLimit& limit) {
    for (const Bounds& region : regions)
      if (auto error = checkRegion(region)) return *std::move(error);
    const std::scoped_lock lock(changeMutex_);
    Vector<Loaded> before;
    for (const auto& subLevel : subLevels_) before.push_back(subLevel->loaded);

    StreamUpdate done;
    const Vector<Wanted> wanted = withHalfLoadedFirst(dropAndList(regions, done.dropped));
    Effort effort(limit, kUnlimited);
    std::optional<Diagnostic> error;
    for (; !error && done.loaded < wanted.size() && (done.loaded == 0 || !effort.exhausted()); ++done.loaded) {
      error = read(wanted[done.loaded], effort);
      if (halfLoaded_) effort.cap(0);  // Its limit was met, and a cancel may have been taken back since.
    }
    const std::size_t whole = done.loaded - (halfLoaded_ ? 1 : 0);
    if (!error && whole + done.dropped > 0) error = publish();
    if (error) {
      halfLoaded_.reset();
      for (std::size_t i = 0; i < before.size(); ++i) subLevels_[i]->loaded = std::move(before[i]);
      return *std::move(error);
    }
    done.pending = wanted.size() - whole;
    done.steps = effort.spent();
    return done;
  }

 private:
  /// Checks that the file can join the others, and gives its custom tags their bits.
  std::optional<Diagnostic> admit(const CoverFile& file) {
    const WorldData& added = file.outline();
    if (!subLevels_.empty() && std::min(added.version, outline_.version) == 1)
      return cannotJoin("a file of format version 1 cannot be joined with another", "bake the sub-levels again");
    if (!subLevels_.empty() && added.bodies != outline_.bodies)
      return cannotJoin(file.source().name() + " was baked for other bodies than the files that are open",
                        "bake all the sub-levels with the same bodies, in the same order");
    Vector<String> tags = tags_;
    for (const String& tag : added.customTags)
      if (std::ranges::find(tags, tag) == tags.end()) tags.push_back(tag);
    if (tags.size() > kMaxCustomTags)
      return cannotJoin("the sub-levels have more than " + std::to_string(kMaxCustomTags) + " custom tags between them",
                        "use fewer tags");
    tags_ = std::move(tags);
    return std::nullopt;
  }

  void joinOutlines() {
    outline_ = subLevels_.empty() ? WorldData{outline_.bodies} : subLevels_[0]->file.outline();
    for (std::size_t i = 1; i < subLevels_.size(); ++i) joinOutline(outline_, subLevels_[i]->file.outline());
    outline_.customTags = tags_;
    outline_.streamed = true;
  }

  Vector<Wanted> dropAndList(std::span<const Bounds> regions, std::size_t& dropped) {
    Vector<Wanted> wanted;
    for (std::size_t index = 0; index < subLevels_.size(); ++index) {
      const CoverFile& file = subLevels_[index]->file;
      const auto sift = [&](std::span<const TileEntry> entries, auto& loaded, bool isSight) {
        for (std::size_t i = 0; i < entries.size(); ++i) {
          const bool needed = std::ranges::any_of(regions, [&](const Bounds& region) {
            return isSight ? file.needsSight(region, entries[i]) : CoverFile::needsTile(region, entries[i]);
          });
          if (needed && !loaded[i]) wanted.push_back({distanceToCenters(regions, entries[i].coord), isSight, index, i});
          if (!needed && std::exchange(loaded[i], nullptr)) ++dropped;
        }
      };
      sift(file.tiles(), subLevels_[index]->loaded.tiles, false);
      sift(file.sight(), subLevels_[index]->loaded.sight, true);
    }
    std::ranges::sort(wanted);
    return wanted;
  }

  const TileEntry& entryOf(const Wanted& wanted) const {
    const CoverFile& file = subLevels_[wanted.subLevel]->file;
    return (wanted.isSight ? file.sight() : file.tiles())[wanted.entry];
  }

  /// The column that the last update left half loaded is finished before any other, unless it is no longer wanted.
  Vector<Wanted> withHalfLoadedFirst(Vector<Wanted> wanted) {
    if (!halfLoaded_) return wanted;
    const auto found =
        std::ranges::find_if(wanted, [&](const Wanted& each) { return &entryOf(each) == &halfLoaded_->column(); });
    if (found == wanted.end())
      halfLoaded_.reset();
    else
      std::rotate(wanted.begin(), found, found + 1);
    return wanted;
  }

  std::optional<Diagnostic> read(const Wanted& wanted, Effort& effort) {
    SubLevel& subLevel = *subLevels_[wanted.subLevel];
    CoverFile& file = subLevel.file;
    const TileEntry& entry = entryOf(wanted);
    if (wanted.isSight) {
      if (!halfLoaded_) halfLoaded_.emplace(file, entry);
      const auto occluders = halfLoaded_->advance(effort);
      if (!occluders) return occluders.error();
      subLevel.loaded.sight[wanted.entry] = *occluders;
      if (*occluders) halfLoaded_.reset();
    } else {
      effort.spend(1 + entry.size / kBytesReadPerStep);
      const auto tile = file.readTile(entry);
      if (!tile) return tile.error();
      adopt(**tile, static_cast<std::uint32_t>(subLevel.id), file.outline().customTags, tags_);
      subLevel.loaded.tiles[wanted.entry] = *tile;
    }
    return std::nullopt;
  }

  /// Gives null if one tile cannot hold all the parts.
  std::shared_ptr<const Tile> joinParts(std::span<const SubLevelTile> parts, Vector<JoinedTile>& kept) const {
    JoinedTile& joined = kept.emplace_back();
    for (const SubLevelTile& part : parts) joined.parts.push_back(part.tile);
    if (const auto old = std::ranges::find(joined_, joined.parts, &JoinedTile::parts); old != joined_.end())
      return joined.whole = old->whole;
    const auto whole = makeShared<Tile>(*parts[0].tile);
    for (const SubLevelTile& part : parts.subspan(1))
      if (!joinTile(*whole, *part.tile)) return nullptr;
    return joined.whole = whole;
  }

  /// A column counts as loaded only when every sub-level's part of it is.
  std::optional<Diagnostic> addTiles(WorldData& world) {
    Vector<SubLevelTile> parts;
    for (std::size_t index = 0; index < subLevels_.size(); ++index) {
      const std::span<const TileEntry> entries = subLevels_[index]->file.tiles();
      for (std::size_t i = 0; i < entries.size(); ++i)
        parts.push_back({{entries[i].body, entries[i].coord}, index, subLevels_[index]->loaded.tiles[i]});
    }
    if (subLevels_.size() > 1)
      std::ranges::sort(parts, {}, [](const SubLevelTile& part) { return std::pair(part.key, part.subLevel); });

    Vector<JoinedTile> kept;
    for (std::size_t first = 0, end = 0; first < parts.size(); first = end) {
      while (end < parts.size() && parts[end].key == parts[first].key) ++end;
      const auto column = std::span(parts).subspan(first, end - first);
      if (!std::ranges::all_of(column, [](const SubLevelTile& part) { return part.tile != nullptr; }))
        world.unloaded.push_back(column[0].key);
      else if (!world.tiles.emplace_back(column.size() == 1 ? column[0].tile : joinParts(column, kept)))
        return cannotJoin("the sub-levels have too much ground in one tile", "bake them as one level");
    }
    joined_ = std::move(kept);
    return std::nullopt;
  }

  void addSight(WorldData& world) const {
    for (const auto& subLevel : subLevels_) {
      Vector<SightTile> own;
      for (const TileEntry& entry : subLevel->file.sight())
        own.push_back({entry.coord, subLevel->loaded.sight[own.size()]});
      Vector<SightTile> all(world.sight.size() + own.size());
      std::ranges::merge(world.sight, own, all.begin(), {}, &SightTile::coord, &SightTile::coord);
      world.sight = std::move(all);
    }
  }

  std::optional<Diagnostic> publish() {
    const auto data = makeShared<WorldData>(outline_);
    if (auto error = addTiles(*data)) return error;
    addSight(*data);
    World world(data);
    const std::scoped_lock lock(worldMutex_);
    std::swap(world, world_);  // The old world is freed after the lock is, so that no reader waits for that.
    return std::nullopt;
  }

  std::mutex changeMutex_;
  Vector<std::unique_ptr<SubLevel>> subLevels_;
  std::uint32_t opened_ = 0;
  Vector<String> tags_;  ///< A tag keeps its bit for as long as the stream lasts.
  WorldData outline_;
  Vector<JoinedTile> joined_;
  std::optional<SightLoader> halfLoaded_;

  mutable std::mutex worldMutex_;
  World world_;
};

WorldStream::WorldStream() : state_(std::make_unique<State>()) {}
WorldStream::~WorldStream() = default;

Result<SubLevelId> WorldStream::open(Reader reader) { return state_->open(Source(std::move(reader))); }
Result<SubLevelId> WorldStream::open(const std::filesystem::path& file) { return state_->open(Source(file)); }
void WorldStream::close(SubLevelId subLevel) { state_->close(subLevel); }

Result<StreamUpdate> WorldStream::update(std::span<const Bounds> regions, const WorkLimit& limit) {
  return state_->update(regions, limit);
}

World WorldStream::world() const { return state_->world(); }

}  // namespace coverbake
