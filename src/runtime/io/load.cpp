// Reads a `.cover` file, whole or by region.
#include "runtime/load.hpp"

#include "io/sight_loader.hpp"

namespace coverbake {
namespace {

using namespace runtime;

enum class Layers : std::uint8_t { all, tiles, sight };

Result<World> loadFrom(Source source, const std::optional<Bounds>& region, Layers layers = Layers::all) {
  const Bounds everywhere = Bounds{{}, {}}.grown(kInfinity);
  const Bounds wanted = region.value_or(everywhere);
  if (auto error = checkRegion(wanted)) return *std::move(error);
  CoverFile file(std::move(source));
  if (auto error = file.open()) return *std::move(error);

  const auto world = makeShared<WorldData>(file.outline());
  for (const TileEntry& entry : file.tiles()) {
    if (layers == Layers::sight || !CoverFile::needsTile(wanted, entry)) {
      world->unloaded.emplace_back(entry.body, entry.coord);
      continue;
    }
    auto tile = file.readTile(entry);
    if (!tile) return tile.error();
    world->tiles.emplace_back(std::move(*tile));
  }
  for (const TileEntry& entry : file.sight()) {
    SightTile& tile = world->sight.emplace_back(SightTile{entry.coord});
    // Sight by itself is for lines within the region, so it needs no more margin than a tile does.
    const bool isNeeded =
        layers == Layers::sight ? CoverFile::needsTile(wanted, entry) : file.needsSight(wanted, entry);
    if (layers == Layers::tiles || !isNeeded) continue;
    Effort unlimited;
    auto occluders = SightLoader(file, entry).advance(unlimited);
    if (!occluders) return occluders.error();
    tile.occluders = std::move(*occluders);
  }
  if (auto error = region || layers != Layers::all ? std::nullopt : file.readBuilds(world->builds))
    return *std::move(error);
  return World(world);
}

}  // namespace

Result<World> runtime::loadWithoutSight(const std::filesystem::path& file) {
  return loadFrom(Source(file), {}, Layers::tiles);
}

Result<World> runtime::loadSight(const std::filesystem::path& file, const Bounds& region) {
  return loadFrom(Source(file), region, Layers::sight);
}

Result<World> World::load(const std::filesystem::path& file, const std::optional<Bounds>& region) {
  return loadFrom(Source(file), region);
}

Result<World> World::load(std::span<const std::byte> bytes, const std::optional<Bounds>& region) {
  return loadFrom(Source(bytes), region);
}

}  // namespace coverbake
