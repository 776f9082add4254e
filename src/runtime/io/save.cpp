// Writes a `.cover` file.
#include <unordered_set>

#include "core/codec.hpp"
#include "io/file_format.hpp"

namespace coverbake {
namespace {

using namespace runtime;

void writeSettings(ByteWriter& out, const WorldData& world) {
  out.put(world.sightRange);
  out.put(world.digCost);
  out.putVarint(world.bodies.size());
  for (const Body& body : world.bodies) {
    out.putText(body.name);
    for (const float measure : {body.radius, body.height, body.climb, body.slope}) out.put(measure);
    if (world.version > 1) writeMeasures(out, body);
  }
  out.putVarint(world.links.size());
  for (const Link& link : world.links) {
    out.put(link.from);
    out.put(link.to);
    out.put(link.cost);
    out.putVarint(link.oneWay ? 1 : 0);
  }
  out.putVarint(world.customTags.size());
  for (const std::string& tag : world.customTags) out.putText(tag);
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

void writeTiles(ByteWriter& out, ByteWriter& index, const WorldData& world) {
  index.putVarint(world.tiles.size());
  for (const auto& tile : world.tiles) {
    const std::size_t start = out.size();
    write(out, *tile, world.version);
    index.put(tile->body);
    index.put(static_cast<std::int16_t>(tile->coord.x));
    index.put(static_cast<std::int16_t>(tile->coord.z));
    index.putVarint(tile->points.size());
    index.putVarint(out.size() - start);
    index.put(checksum(out.bytes().subspan(start)));
  }
}

/// A little over the file's size, so that the sight tables are copied once. Memory never touched costs nothing.
std::size_t roomFor(const WorldData& world) {
  constexpr std::size_t kRoomForName = 256;
  std::size_t size = (world.catalogue->names.size() + world.bodies.size() + 1) * kRoomForName;
  for (const auto& tile : world.tiles) {
    const NavTile& nav = tile->nav;
    size += sizeof(Tile) + tile->sight.size() + std::span(tile->points).size_bytes() +
            std::span(nav.vertices).size_bytes() + std::span(nav.polygons).size_bytes() +
            std::span(nav.detailVertices).size_bytes() + std::span(nav.detailTriangles).size_bytes();
  }
  return size;
}

}  // namespace

std::vector<std::byte> World::save() const {
  constexpr std::uint32_t kSections = 4;
  ByteWriter head;
  head.putBytes(std::as_bytes(std::span(kFileMagic)));
  head.put(data_->version);
  head.put(kSections);

  ByteWriter out;
  out.reserve(roomFor(*data_));
  out.putBytes(std::array<std::byte, kHeaderBytes + kSections * kSectionEntryBytes + kChecksumBytes>{});
  const auto section = [&](std::string_view name, const auto& fill) {
    const std::size_t start = out.size();
    fill();
    head.putBytes(std::as_bytes(std::span(name)));
    head.put(std::uint64_t{out.size() - start});
    head.put(name == kTilesSection ? std::uint64_t{0} : checksum(out.bytes().subspan(start)));
  };
  ByteWriter index;
  section(kSettingsSection, [&] { writeSettings(out, *data_); });
  section(kCatalogueSection, [&] { writeCatalogue(out, *data_); });
  section(kTilesSection, [&] { writeTiles(out, index, *data_); });
  section(kIndexSection, [&] { out.putBytes(index.bytes()); });
  head.put(checksum(head.bytes()));

  std::vector<std::byte> bytes = out.take();
  std::copy(head.bytes().begin(), head.bytes().end(), bytes.begin());
  return bytes;
}

}  // namespace coverbake
