// Bodies, navmeshes, links, points and tiles as bytes. docs/format.md gives the layouts.
//
// What is written comes back exactly. A reader checks every count, index, number and enum, and fails its
// `ByteReader` at the first that is wrong; what it returns then must be thrown away.
#pragma once

#include "core/bytes.hpp"
#include "core/world_data.hpp"

namespace coverbake::inline core {

/// Tiles at the edge of the largest level stick out past `kMaxCoordinate`.
inline constexpr float kMaxStoredCoordinate = 2 * kMaxCoordinate;

/// In version 1, a point has one sight table of this many bytes for its body, and one for each of its muzzles.
inline constexpr std::size_t kSightEntries = 352;
inline std::size_t sightBytes(const Point& point) {
  return kSightEntries * (1 + static_cast<std::size_t>(std::ranges::count_if(
                                  point.muzzles, [](const auto& muzzle) { return muzzle.has_value(); })));
}

void write(ByteWriter& out, const NavTile& nav, std::uint32_t version = kFileVersion);
NavTile readNavTile(ByteReader& in, std::uint32_t version = kFileVersion);

void write(ByteWriter& out, std::span<const Link> links, std::uint32_t version = kFileVersion);
Vector<Link> readLinks(ByteReader& in, std::uint32_t version = kFileVersion);

void write(ByteWriter& out, const Point& point, std::uint32_t version = kFileVersion);
Point readPoint(ByteReader& in, std::uint32_t version = kFileVersion);

void write(ByteWriter& out, const Body& body, std::uint32_t version);
Body readBody(ByteReader& in, std::uint32_t version);

/// Leaves out the body and the coord, which the file's index holds.
void write(ByteWriter& out, const Tile& tile, std::uint32_t version = kFileVersion);
Tile readTile(ByteReader& in, std::uint8_t body, TileCoord coord, std::uint32_t version = kFileVersion);

}  // namespace coverbake::inline core
