// Writes a `.cover` file.
#include <unordered_set>

#include "core/codec.hpp"
#include "core/occluders.hpp"
#include "core/tiles.hpp"
#include "io/file_format.hpp"

namespace coverbake {
namespace {

using namespace runtime;

void writeSettings(ByteWriter& out, const WorldData& world) {
  out.put(world.sightRange);
  out.put(world.digCost);
  out.putVarint(world.bodies.size());
  for (const Body& body : world.bodies) write(out, body, world.version);
  write(out, world.links, world.version);
  out.putVarint(world.customTags.size());
  for (const String& tag : world.customTags) out.putText(tag);
  if (world.version > 1) out.putVarint(world.joined ? 1 : 0);
  if (world.version <= 2) return;
  out.putVarint(world.oneWays.size());
  for (const auto& islands : world.oneWays)
    for (const std::uint32_t island : islands) out.putVarint(island);
}

/// A live level's catalogue remembers objects that have gone. Equal worlds must still give equal bytes.
std::vector<std::string_view> namesInUse(const WorldData& world) {
  std::unordered_set<NameId> used;
  for (const Object& object : world.catalogue->objects) used.insert(object.name);
  for (const auto& tile : world.tiles) {
    for (const NavPolygon& polygon : tile->nav.polygons)
      if (polygon.object != NameId::none) used.insert(polygon.object);
    for (const Point& point : tile->points) {
      used.insert({point.object, point.material, point.surface});
      for (const Shield& shield : point.shields) used.insert(shield.object);
    }
  }
  std::vector<std::string_view> names;
  for (const auto& [id, text] : world.catalogue->names)
    if (id != NameId::none && used.contains(id)) names.emplace_back(text);
  return names;
}

void writeCatalogue(ByteWriter& out, const WorldData& world) {
  const auto names = namesInUse(world);
  out.putVarint(names.size());
  for (const std::string_view name : names) out.putText(name);
  out.putVarint(world.catalogue->objects.size());
  for (const Object& object : world.catalogue->objects) {
    out.put(object.name);
    out.put(object.health);
    out.putVarint(object.diggable ? 1 : 0);
    out.put(object.bounds.min);
    out.put(object.bounds.max);
  }
}

/// A tile that is not loaded has an entry with no bytes, so that the file does not pass for the whole level.
void writeEntry(ByteWriter& index, std::uint8_t body, TileCoord coord, std::size_t points = 0,
                std::span<const std::byte> bytes = {}) {
  index.put(body);
  index.put(static_cast<std::int16_t>(coord.x));
  index.put(static_cast<std::int16_t>(coord.z));
  index.putVarint(points);
  index.putVarint(bytes.size());
  index.put(checksum(bytes));
}

void writeTiles(ByteWriter& out, ByteWriter& index, const WorldData& world) {
  index.putVarint(world.tiles.size() + world.unloaded.size());
  auto unloaded = world.unloaded.begin();
  for (const auto& tile : world.tiles) {
    for (; unloaded != world.unloaded.end() && *unloaded < keyOf(*tile); ++unloaded)
      writeEntry(index, unloaded->first, unloaded->second);
    const std::size_t start = out.size();
    write(out, *tile, world.version);
    writeEntry(index, tile->body, tile->coord, tile->points.size(), out.bytes().subspan(start));
  }
  for (; unloaded != world.unloaded.end(); ++unloaded) writeEntry(index, unloaded->first, unloaded->second);
}

void writeSight(ByteWriter& out, ByteWriter& index, const WorldData& world) {
  index.putVarint(world.sight.size());
  for (const auto& [coord, occluders] : world.sight) {
    const auto bytes = occluders ? occluders->packed() : std::span<const std::byte>{};
    out.putBytes(bytes);
    writeEntry(index, 0, coord, 0, bytes);
  }
}

Occluders::Models modelsInUse(const WorldData& world) {
  Occluders::Models models;
  for (const auto& [coord, occluders] : world.sight)
    if (occluders) models.insert(occluders->models().begin(), occluders->models().end());
  return models;
}

void writeModels(ByteWriter& out, ByteWriter& index, const Occluders::Models& models) {
  index.putVarint(models.size());
  for (const auto& [id, model] : models) {
    out.putBytes(model->packed());
    index.putVarint(model->packed().size());
    index.put(id);
  }
}

/// A little over the file's size, so that the buffer does not have to grow. Memory that is never touched costs nothing.
std::size_t roomFor(const WorldData& world) {
  constexpr std::size_t kRoomForName = 256, kRoomForEntry = 32;
  std::size_t size = (world.catalogue->names.size() + world.bodies.size() + 1) * kRoomForName + world.builds.size();
  for (const auto& tile : world.tiles) {
    const NavTile& nav = tile->nav;
    size += sizeof(Tile) + tile->sight.size() + std::span(tile->points).size_bytes() +
            std::span(tile->links).size_bytes() + std::span(nav.vertices).size_bytes() +
            std::span(nav.polygons).size_bytes() + std::span(nav.detailVertices).size_bytes() +
            std::span(nav.detailTriangles).size_bytes();
    for (const SharedLine& line : tile->lines) size += sizeof(Line) + 2 * line->vertices.size_bytes();
  }
  for (const SightTile& tile : world.sight)
    size += kRoomForEntry + (tile.occluders ? tile.occluders->packed().size() : 0);
  return size;
}

}  // namespace

std::vector<std::byte> World::save() const {
  const Occluders::Models models = modelsInUse(*data_);
  const std::uint32_t sections =
      (data_->version > 1 ? 6 : 4) + (models.empty() ? 0 : 2) + (data_->builds.empty() ? 0 : 1);
  ByteWriter head;
  head.putBytes(std::as_bytes(std::span(kFileMagic)));
  head.put(data_->version);
  head.put(sections);

  ByteWriter out;
  out.reserve(roomFor(*data_));
  out.putBytes(std::vector<std::byte>(kHeaderBytes + sections * kSectionEntryBytes + kChecksumBytes));
  const auto section = [&](std::string_view name, const auto& fill) {
    const std::size_t start = out.size();
    fill();
    head.putBytes(std::as_bytes(std::span(name)));
    head.put(std::uint64_t{out.size() - start});
    const bool indexed = name == kTilesSection || name == kSightSection || name == kModelsSection;
    head.put(indexed ? std::uint64_t{0} : checksum(out.bytes().subspan(start)));
  };
  ByteWriter index;
  section(kSettingsSection, [&] { writeSettings(out, *data_); });
  section(kCatalogueSection, [&] { writeCatalogue(out, *data_); });
  section(kTilesSection, [&] { writeTiles(out, index, *data_); });
  section(kIndexSection, [&] { out.putBytes(index.bytes()); });
  if (data_->version > 1) {
    ByteWriter sightIndex;
    section(kSightSection, [&] { writeSight(out, sightIndex, *data_); });
    section(kSightIndexSection, [&] { out.putBytes(sightIndex.bytes()); });
  }
  if (!models.empty()) {
    ByteWriter modelIndex;
    section(kModelsSection, [&] { writeModels(out, modelIndex, models); });
    section(kModelIndexSection, [&] { out.putBytes(modelIndex.bytes()); });
  }
  if (!data_->builds.empty()) section(kBuildsSection, [&] { out.putBytes(data_->builds); });
  head.put(checksum(head.bytes()));

  std::vector<std::byte> bytes = out.take();
  std::copy(head.bytes().begin(), head.bytes().end(), bytes.begin());
  return bytes;
}

}  // namespace coverbake
