#include "io/cover_file.hpp"

#include <tuple>

#include "core/codec.hpp"
#include "io/file_format.hpp"

namespace coverbake::runtime {
namespace {

constexpr std::uint32_t kMaxSections = 1024;
constexpr std::size_t kMaxBodies = 256;
constexpr float kSmallest = std::numeric_limits<float>::min();
constexpr float kLargest = std::numeric_limits<float>::max();
constexpr std::uint64_t kMax32 = 0xffff'ffff;

// The fewest bytes that each can take.
constexpr std::size_t kBodyBytes = 17, kObjectBytes = 37, kEntryBytes = 15, kModelEntryBytes = 9;

constexpr const char* kSightOfTile = "the sight of tile ";

/// How the text file starts that Git LFS leaves in place of a file that it has not fetched.
constexpr std::string_view kLfsPointer = "version https://";

std::string_view asText(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void readSettings(ByteReader& in, WorldData& world) {
  world.sightRange = in.getFloat(kSmallest, kMaxCoordinate);
  world.digCost = in.getFloat(0, kLargest);
  world.bodies.resize(in.getCount(kBodyBytes));
  for (Body& body : world.bodies) body = readBody(in, world.version);
  world.links = readLinks(in, world.version);
  world.customTags.resize(in.getVarint(kMaxCustomTags));
  for (String& tag : world.customTags) tag = in.getText();
  if (world.version > 1) world.joined = in.getVarint(1) != 0;
  world.oneWays.resize(world.version > 2 ? in.getCount(2) : 0);
  for (auto& islands : world.oneWays)
    for (std::uint32_t& island : islands) island = static_cast<std::uint32_t>(in.getVarint(kMax32));
  in.require(world.bodies.size() <= kMaxBodies && std::ranges::is_sorted(world.oneWays));
}

std::shared_ptr<const Catalogue> readCatalogue(ByteReader& in) {
  auto catalogue = makeShared<Catalogue>();
  for (std::size_t left = in.getCount(1); left > 0; --left) {
    const std::string_view text = in.getText();
    catalogue->names.emplace_hint(catalogue->names.end(), nameId(text), text);
  }
  catalogue->objects.resize(in.getCount(kObjectBytes));
  for (Object& object : catalogue->objects)
    object = {in.get<NameId>(),
              in.getFloat(0, kInfinity),
              in.getVarint(1) != 0,
              {in.getVec3(kInfinity), in.getVec3(kInfinity)}};
  in.require(std::ranges::is_sorted(catalogue->objects, {}, &Object::name));
  return catalogue;
}

/// Only the index of sight may name a tile twice.
void readIndex(ByteReader& in, std::size_t bodies, bool mayRepeat, Vector<TileEntry>& entries) {
  entries.resize(in.getCount(kEntryBytes));
  const TileEntry* last = nullptr;
  for (TileEntry& entry : entries) {
    entry = {in.get<std::uint8_t>(),
             {in.get<std::int16_t>(), in.get<std::int16_t>()},
             static_cast<std::uint32_t>(in.getVarint(kMax32)),
             static_cast<std::uint32_t>(in.getVarint(kMax32)),
             in.get<std::uint64_t>()};
    const Vec3 corner = cornerOf(entry.coord);
    in.require(entry.body < bodies && std::max(std::abs(corner.x), std::abs(corner.z)) <= kMaxStoredCoordinate);
    if (last != nullptr) {
      const auto order = std::tie(last->body, last->coord) <=> std::tie(entry.body, entry.coord);
      in.require(std::is_lt(order) || (mayRepeat && std::is_eq(order)));
    }
    last = &entry;
  }
}

void readModelIndex(ByteReader& in, Vector<TileEntry>& entries) {
  entries.resize(in.getCount(kModelEntryBytes));
  for (TileEntry& entry : entries)
    entry = {.size = static_cast<std::uint32_t>(in.getVarint(kMax32)), .checksum = in.get<ModelId>()};
  in.require(std::ranges::is_sorted(entries, {}, &TileEntry::checksum));
}

bool touches(const Bounds& region, TileCoord coord, float margin) {
  const Vec3 corner = cornerOf(coord);
  const Bounds column{{corner.x, -kInfinity, corner.z}, {corner.x + kTileSize, kInfinity, corner.z + kTileSize}};
  return column.grown(margin).overlaps(region);
}

}  // namespace

std::optional<Diagnostic> checkRegion(const Bounds& region) {
  if (!region.empty()) return std::nullopt;
  return Diagnostic{"bad-region", "the region to load is empty or not a number", "give its min, then its max"};
}

bool CoverFile::needsTile(const Bounds& region, const TileEntry& entry) {
  return entry.size > 0 && touches(region, entry.coord, kPointOverhang);
}

bool CoverFile::needsSight(const Bounds& region, const TileEntry& entry) const {
  return entry.size > 0 && touches(region, entry.coord, outline_.sightRange);
}

// Bytes that could not be read look damaged too, but are not.
Diagnostic CoverFile::damaged(const std::string& how) const {
  if (!source_.problem().empty())
    return {"unreadable-cover-file", "cannot read " + source_.name() + ": " + source_.problem(),
            "check the path and its permissions"};
  return {"damaged-cover-file", source_.name() + " is damaged: " + how, "copy it again, or bake the level again"};
}

Diagnostic CoverFile::damaged(const TileEntry& entry, const char* what, const char* how) const {
  return damaged(what + std::to_string(entry.coord.x) + "," + std::to_string(entry.coord.z) + how);
}

std::optional<Diagnostic> CoverFile::readHeader(std::uint32_t& sectionCount) {
  if (!source_.problem().empty()) return damaged("");
  const auto bytes = source_.read(0, std::min<std::uint64_t>(kHeaderBytes, source_.size()));
  if (!source_.problem().empty()) return damaged("");
  if (asText(bytes) == kLfsPointer)
    return Diagnostic{"not-a-cover-file", source_.name() + " is a Git LFS pointer, not the file that it stands for",
                      "fetch the file with: git lfs pull"};
  ByteReader header(bytes);
  if (asText(header.getBytes(kFileMagic.size())) != kFileMagic)
    return Diagnostic{"not-a-cover-file",
                      source_.name() + (source_.size() == 0 ? " is empty" : " is not a .cover file"),
                      "make one with: coverbake bake LEVEL -o OUT.cover"};
  outline_.version = header.get<std::uint32_t>();
  sectionCount = header.get<std::uint32_t>();
  if (!header.ok() || sectionCount > kMaxSections) return damaged("its header is not whole");
  if (outline_.version >= 1 && outline_.version <= kFileVersion) return std::nullopt;
  return Diagnostic{"cover-file-version",
                    source_.name() + " has format version " + std::to_string(outline_.version) +
                        ", and this build reads versions 1 to " + std::to_string(kFileVersion),
                    "bake the level again with this version of coverbake"};
}

std::optional<Diagnostic> CoverFile::readSectionTable() {
  std::uint32_t count = 0;
  if (auto error = readHeader(count)) return error;
  const std::size_t tableEnd = kHeaderBytes + count * kSectionEntryBytes;
  const auto bytes = source_.read(0, tableEnd + kChecksumBytes);
  if (bytes.empty()) return damaged("it is cut short");

  ByteReader table(bytes);
  table.getBytes(kHeaderBytes);
  sections_.resize(count);
  std::uint64_t end = bytes.size();
  bool cut = false;
  for (Section& section : sections_) {
    for (char& letter : section.name) letter = table.get<char>();
    section.offset = end;
    section.size = table.get<std::uint64_t>();
    section.checksum = table.get<std::uint64_t>();
    cut = cut || section.size > source_.size() - end;
    end += section.size;
  }
  if (table.get<std::uint64_t>() != checksum(bytes.first(tableEnd)))
    return damaged("its header does not match its checksum");
  if (cut || end != source_.size()) return damaged(cut ? "it is cut short" : "it has bytes after its end");
  return std::nullopt;
}

const CoverFile::Section* CoverFile::findSection(std::string_view name) const {
  const auto found =
      std::ranges::find_if(sections_, [&](const Section& each) { return std::ranges::equal(each.name, name); });
  return found == sections_.end() ? nullptr : &*found;
}

template <class Parse>
std::optional<Diagnostic> CoverFile::readSection(std::string_view name, Parse parse) {
  const Section* section = findSection(name);
  if (section == nullptr) return damaged("it has no " + std::string(name) + " section");
  const auto bytes = source_.read(section->offset, section->size);
  if (checksum(bytes) != section->checksum)
    return damaged("its " + std::string(name) + " section does not match its checksum");
  ByteReader in(bytes);
  parse(in);
  if (!in.done()) return damaged("its " + std::string(name) + " section holds impossible values");
  return std::nullopt;
}

// Each tile starts where the one before it ends.
std::optional<Diagnostic> CoverFile::placeEntries(std::span<TileEntry> entries, std::string_view sectionName) {
  const Section* section = findSection(sectionName);
  if (section == nullptr) return damaged("it has no " + std::string(sectionName) + " section");
  std::uint64_t next = section->offset;
  for (TileEntry& entry : entries) entry.offset = std::exchange(next, next + entry.size);
  if (next != section->offset + section->size) return damaged("its index does not match its tiles");
  return std::nullopt;
}

// Sections with other names are skipped, since a later release may add some.
std::optional<Diagnostic> CoverFile::open() {
  auto error = readSectionTable();
  if (!error) error = readSection(kSettingsSection, [&](ByteReader& in) { readSettings(in, outline_); });
  if (!error) error = readSection(kCatalogueSection, [&](ByteReader& in) { outline_.catalogue = readCatalogue(in); });
  if (!error)
    error = readSection(kIndexSection, [&](ByteReader& in) { readIndex(in, outline_.bodies.size(), false, tiles_); });
  if (!error) error = placeEntries(tiles_, kTilesSection);
  if (error || outline_.version == 1) return error;
  error = readSection(kSightIndexSection, [&](ByteReader& in) { readIndex(in, 1, true, sight_); });
  if (!error) error = placeEntries(sight_, kSightSection);
  if (error || outline_.version == 2 || findSection(kModelIndexSection) == nullptr) return error;
  error = readSection(kModelIndexSection, [&](ByteReader& in) { readModelIndex(in, models_); });
  return error ? error : placeEntries(models_, kModelsSection);
}

Result<std::shared_ptr<Tile>> CoverFile::readTile(const TileEntry& entry) {
  const auto bytes = source_.read(entry.offset, entry.size);
  if (checksum(bytes) != entry.checksum) return damaged(entry, "tile ", " does not match its checksum");
  ByteReader in(bytes);
  auto tile = makeShared<Tile>(core::readTile(in, entry.body, entry.coord, outline_.version));
  if (!in.done() || tile->points.size() != entry.points) return damaged(entry, "tile ", " holds impossible values");
  return tile;
}

std::optional<Diagnostic> CoverFile::readBuilds(Vector<std::byte>& builds) {
  const Section* section = findSection(kBuildsSection);
  if (section == nullptr) return std::nullopt;
  return readSection(kBuildsSection, [&](ByteReader& in) {
    const auto bytes = in.getBytes(section->size);
    builds.assign(bytes.begin(), bytes.end());
  });
}

Result<Vector<std::byte>> CoverFile::readSight(const TileEntry& entry) {
  const auto bytes = source_.read(entry.offset, entry.size);
  if (checksum(bytes) != entry.checksum) return damaged(entry, kSightOfTile, " does not match its checksum");
  return Vector<std::byte>(bytes.begin(), bytes.end());
}

Result<std::shared_ptr<const Occluders>> CoverFile::readModel(const TileEntry& column, ModelId id) {
  const auto entry = std::ranges::lower_bound(models_, id, {}, &TileEntry::checksum);
  if (entry == models_.end() || entry->checksum != id) return impossibleSight(column);
  std::shared_ptr<const Occluders> model = modelsRead_[id].lock();
  if (model) return model;
  const auto bytes = source_.read(entry->offset, entry->size);
  if (checksum(bytes) != id) return damaged(column, "a model in tile ", " does not match its checksum");
  modelsRead_[id] = model = makeShared<Occluders>(Vector<std::byte>(bytes.begin(), bytes.end()));
  return model;
}

Diagnostic CoverFile::impossibleSight(const TileEntry& column) const {
  return damaged(column, kSightOfTile, " holds impossible values");
}

}  // namespace coverbake::runtime
