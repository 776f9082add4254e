// Reads a `.cover` file, whole or by region, trusting nothing in it.
#include <fstream>
#include <tuple>

#include "core/codec.hpp"
#include "io/file_format.hpp"

namespace coverbake {
namespace runtime {
namespace {

constexpr std::uint32_t kMaxSections = 1024;
constexpr std::size_t kMaxBodies = 256;
constexpr std::size_t kMaxCustomTags = 48;
constexpr float kSmallest = std::numeric_limits<float>::min();
constexpr float kLargest = std::numeric_limits<float>::max();
constexpr std::uint64_t kMax32 = 0xffff'ffff;

// The fewest bytes that each can take.
constexpr std::size_t kBodyBytes = 17, kLinkBytes = 29, kObjectBytes = 37, kTileEntryBytes = 15;

/// Bytes in memory or in a file, handed out a piece at a time.
class Source {
 public:
  explicit Source(std::span<const std::byte> bytes) : name_("the data"), memory_(bytes), size_(bytes.size()) {}

  explicit Source(const std::filesystem::path& file) {
    const std::u8string name = file.u8string();
    name_.assign(name.begin(), name.end());
    std::error_code error;
    size_ = std::filesystem::file_size(file, error);
    if (!error) file_.open(file, std::ios::binary);
    if (!file_.is_open()) problem_ = error ? error.message() : "it cannot be opened";
  }

  const std::string& name() const { return name_; }
  const std::string& problem() const { return problem_; }
  std::uint64_t size() const { return size_; }

  /// Empty unless all of it is there. Lasts until the next call.
  std::span<const std::byte> read(std::uint64_t offset, std::uint64_t size) {
    if (offset > size_ || size > size_ - offset) return {};
    const auto count = static_cast<std::size_t>(size);
    if (!file_.is_open()) return memory_.subspan(static_cast<std::size_t>(offset), count);
    if (buffer_.size() < count) buffer_.resize(count);
    if (offset != position_) file_.seekg(static_cast<std::streamoff>(offset));  // A seek drops what was read ahead.
    position_ = offset + size;
    if (!file_.read(reinterpret_cast<char*>(buffer_.data()), static_cast<std::streamsize>(size))) return {};
    return std::span(buffer_).first(count);
  }

 private:
  std::string name_, problem_;
  std::span<const std::byte> memory_;
  std::ifstream file_;
  std::vector<std::byte> buffer_;
  std::uint64_t size_ = 0, position_ = 0;
};

/// A line of the index.
struct TileEntry {
  std::uint8_t body = 0;
  TileCoord coord;
  std::uint32_t points = 0;
  std::uint32_t size = 0;  ///< Bytes. Each tile starts where the one before it ends.
  std::uint64_t checksum = 0;
};

/// All that a file says without a tile being read.
struct FileOutline {
  WorldData world;               ///< Has no tiles.
  std::vector<TileEntry> tiles;  ///< Sorted by body, then coord.
  std::uint64_t firstTile = 0;   ///< Its offset.
};

struct Section {
  std::string name;
  std::uint64_t offset = 0, size = 0, checksum = 0;
};

std::string_view asText(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Diagnostic damaged(const Source& source, const std::string& how) {
  return {"damaged-cover-file", source.name() + " is damaged: " + how, "copy it again, or bake the level again"};
}

Result<std::vector<Section>> readSections(Source& source, std::uint32_t& version) {
  if (!source.problem().empty())
    return Diagnostic{"unreadable-cover-file", "cannot read " + source.name() + ": " + source.problem(),
                      "check the path and its permissions"};
  ByteReader header(source.read(0, std::min<std::uint64_t>(kHeaderBytes, source.size())));
  if (asText(header.getBytes(kFileMagic.size())) != kFileMagic)
    return Diagnostic{"not-a-cover-file", source.name() + (source.size() == 0 ? " is empty" : " is not a .cover file"),
                      "make one with: coverbake bake LEVEL -o OUT.cover"};
  version = header.get<std::uint32_t>();
  const auto count = header.get<std::uint32_t>();
  if (!header.ok() || count > kMaxSections) return damaged(source, "its header is not whole");
  if (version < 1 || version > kFileVersion)
    return Diagnostic{"cover-file-version",
                      source.name() + " has format version " + std::to_string(version) +
                          ", and this build reads versions 1 to " + std::to_string(kFileVersion),
                      "bake the level again with this version of coverbake"};

  const std::size_t tableEnd = kHeaderBytes + count * kSectionEntryBytes;
  const auto bytes = source.read(0, tableEnd + kChecksumBytes);
  ByteReader table(bytes);
  table.getBytes(kHeaderBytes);
  std::vector<Section> sections(count);
  std::uint64_t end = bytes.size();
  bool cut = false;
  for (Section& section : sections) {
    section = {std::string(asText(table.getBytes(4))), end, table.get<std::uint64_t>(), table.get<std::uint64_t>()};
    cut = cut || section.size > source.size() - end;
    end += section.size;
  }
  if (bytes.empty()) return damaged(source, "it is cut short");
  if (table.get<std::uint64_t>() != checksum(bytes.first(tableEnd)))
    return damaged(source, "its header does not match its checksum");
  if (cut || end != source.size()) return damaged(source, cut ? "it is cut short" : "it has bytes after its end");
  return sections;
}

void readSettings(ByteReader& in, FileOutline& outline) {
  WorldData& world = outline.world;
  world.sightRange = in.getFloat(kSmallest, kMaxCoordinate);
  world.digCost = in.getFloat(0, kLargest);
  world.bodies.resize(in.getCount(kBodyBytes));
  for (Body& body : world.bodies) {
    body = {std::string(in.getText()), in.getFloat(0, kMaxCoordinate), in.getFloat(kSmallest, kMaxCoordinate),
            in.getFloat(0, kMaxCoordinate), in.getFloat(0, 90)};
    if (world.version > 1) readMeasures(in, body);
  }
  world.links.resize(in.getCount(kLinkBytes));
  for (Link& link : world.links)
    link = {in.getVec3(kMaxStoredCoordinate), in.getVec3(kMaxStoredCoordinate), in.getFloat(0, kLargest),
            in.getVarint(1) != 0};
  world.customTags.resize(in.getVarint(kMaxCustomTags));
  for (std::string& tag : world.customTags) tag = in.getText();
  in.require(world.bodies.size() <= kMaxBodies);
}

void readCatalogue(ByteReader& in, FileOutline& outline) {
  auto catalogue = std::make_shared<Catalogue>();
  for (std::size_t left = in.getCount(1); left > 0; --left) {
    const std::string_view text = in.getText();
    catalogue->names.emplace_hint(catalogue->names.end(), nameId(text), text);
  }
  auto& objects = catalogue->objects;
  objects.resize(in.getCount(kObjectBytes));
  for (Object& object : objects)
    object = {in.get<NameId>(),
              in.getFloat(0, kInfinity),
              in.getVarint(1) != 0,
              {in.getVec3(kInfinity), in.getVec3(kInfinity)}};
  in.require(std::is_sorted(objects.begin(), objects.end(), [](auto& a, auto& b) { return a.name < b.name; }));
  outline.world.catalogue = std::move(catalogue);
}

void readIndex(ByteReader& in, FileOutline& outline) {
  outline.tiles.resize(in.getCount(kTileEntryBytes));
  const TileEntry* last = nullptr;
  for (TileEntry& tile : outline.tiles) {
    tile = {in.get<std::uint8_t>(),
            {in.get<std::int16_t>(), in.get<std::int16_t>()},
            static_cast<std::uint32_t>(in.getVarint(kMax32)),
            static_cast<std::uint32_t>(in.getVarint(kMax32)),
            in.get<std::uint64_t>()};
    const Vec3 corner = cornerOf(tile.coord);
    in.require(tile.body < outline.world.bodies.size());
    in.require(std::max(std::abs(corner.x), std::abs(corner.z)) <= kMaxStoredCoordinate);
    in.require(last == nullptr || std::tie(last->body, last->coord) < std::tie(tile.body, tile.coord));
    last = &tile;
  }
}

/// Sections with other names are skipped: a later release may add some.
Result<FileOutline> readOutline(Source& source) {
  FileOutline outline;
  const auto sections = readSections(source, outline.world.version);
  if (!sections) return sections.error();
  const auto find = [&](std::string_view name) {
    return std::find_if(sections->begin(), sections->end(), [&](const Section& s) { return s.name == name; });
  };
  for (const auto& [name, parse] :
       {std::pair{kSettingsSection, &readSettings}, std::pair{kCatalogueSection, &readCatalogue},
        std::pair{kIndexSection, &readIndex}}) {
    const auto section = find(name);
    if (section == sections->end()) return damaged(source, "it has no " + std::string(name) + " section");
    const auto bytes = source.read(section->offset, section->size);
    if (checksum(bytes) != section->checksum)
      return damaged(source, "its " + section->name + " section does not match its checksum");
    ByteReader in(bytes);
    parse(in, outline);
    if (!in.done()) return damaged(source, "its " + section->name + " section holds impossible values");
  }
  std::uint64_t size = 0;
  for (const TileEntry& tile : outline.tiles) size += tile.size;
  const auto tiles = find(kTilesSection);
  if (tiles == sections->end() || tiles->size != size) return damaged(source, "its index does not match its tiles");
  outline.firstTile = tiles->offset;
  return outline;
}

bool touches(const Bounds& region, TileCoord coord) {
  const Vec3 corner = cornerOf(coord);
  const Bounds column{{corner.x, -kInfinity, corner.z}, {corner.x + kTileSize, kInfinity, corner.z + kTileSize}};
  return column.grown(kPointOverhang).overlaps(region);
}

Result<World> load(Source source, const std::optional<Bounds>& region) {
  if (region && region->empty())
    return Diagnostic{"bad-region", "the region to load is empty or not a number", "give its min, then its max"};
  auto outline = readOutline(source);
  if (!outline) return outline.error();

  auto world = std::make_shared<WorldData>(std::move(outline->world));
  std::uint64_t next = outline->firstTile;
  for (const TileEntry& entry : outline->tiles) {
    const std::uint64_t offset = std::exchange(next, next + entry.size);
    if (region && !touches(*region, entry.coord)) {
      world->unloaded.emplace_back(entry.body, entry.coord);
      continue;
    }
    const auto fault = [&](const char* how) {
      return damaged(source, "tile " + std::to_string(entry.coord.x) + "," + std::to_string(entry.coord.z) + how);
    };
    const auto bytes = source.read(offset, entry.size);
    if (checksum(bytes) != entry.checksum) return fault(" does not match its checksum");
    ByteReader in(bytes);
    auto tile = std::make_shared<const Tile>(readTile(in, entry.body, entry.coord, world->version));
    if (!in.done() || tile->points.size() != entry.points) return fault(" holds impossible values");
    world->tiles.push_back(std::move(tile));
  }
  return World(std::move(world));
}

}  // namespace
}  // namespace runtime

Result<World> World::load(const std::filesystem::path& file, const std::optional<Bounds>& region) {
  return runtime::load(runtime::Source(file), region);
}

Result<World> World::load(std::span<const std::byte> bytes, const std::optional<Bounds>& region) {
  return runtime::load(runtime::Source(bytes), region);
}

}  // namespace coverbake
