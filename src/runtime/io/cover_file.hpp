// An open `.cover` file, whose tiles are read one by one. Nothing in it is trusted.
#pragma once

#include "core/occluders.hpp"
#include "core/world_data.hpp"
#include "io/source.hpp"

namespace coverbake::runtime {

/// A line of one of the indices. That of a model has only a size and a checksum.
struct TileEntry {
  std::uint8_t body = 0;  ///< It is 0 in the index of sight.
  TileCoord coord;
  std::uint32_t points = 0;
  std::uint32_t size = 0;  ///< Bytes. It is 0 for a tile that the level has and the file leaves out.
  std::uint64_t checksum = 0;
  std::uint64_t offset = 0;
};

class CoverFile {
 public:
  explicit CoverFile(Source source) : source_(std::move(source)) {}

  /// Reads and checks all but the tiles. Gives why it cannot, if it cannot.
  std::optional<Diagnostic> open();

  const Source& source() const { return source_; }
  /// It has no tiles.
  const WorldData& outline() const { return outline_; }
  std::span<const TileEntry> tiles() const { return tiles_; }  ///< Sorted by body, then coord.
  std::span<const TileEntry> sight() const { return sight_; }  ///< Sorted by coord.

  /// Whether a load of `region` takes this tile. Sight is taken from `sightRange` further, to reach the threats.
  static bool needsTile(const Bounds& region, const TileEntry& entry);
  bool needsSight(const Bounds& region, const TileEntry& entry) const;

  Result<std::shared_ptr<Tile>> readTile(const TileEntry& entry);
  /// Gives the bytes of a column's sight, which `SightLoader` unpacks.
  Result<Vector<std::byte>> readSight(const TileEntry& entry);
  /// Gives a model that the column names. While any column holds it, it is not read again.
  Result<std::shared_ptr<const Occluders>> readModel(const TileEntry& column, ModelId id);
  /// The error for a column whose bytes are intact, but make no sense.
  Diagnostic impossibleSight(const TileEntry& column) const;
  /// Leaves `builds` as it is if the file has none.
  std::optional<Diagnostic> readBuilds(Vector<std::byte>& builds);

 private:
  struct Section {
    std::array<char, 4> name{};
    std::uint64_t offset = 0, size = 0, checksum = 0;
  };

  std::optional<Diagnostic> readHeader(std::uint32_t& sectionCount);
  std::optional<Diagnostic> readSectionTable();
  const Section* findSection(std::string_view name) const;
  template <class Parse>
  std::optional<Diagnostic> readSection(std::string_view name, Parse parse);
  std::optional<Diagnostic> placeEntries(std::span<TileEntry> entries, std::string_view sectionName);
  Diagnostic damaged(const std::string& how) const;
  Diagnostic damaged(const TileEntry& entry, const char* what, const char* how) const;

  Source source_;
  Vector<Section> sections_;
  WorldData outline_;
  Vector<TileEntry> tiles_, sight_, models_;
  Map<ModelId, std::weak_ptr<const Occluders>> modelsRead_;
};

std::optional<Diagnostic> checkRegion(const Bounds& region);

}  // namespace coverbake::runtime
