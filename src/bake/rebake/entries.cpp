#include "rebake/entries.hpp"

#include "core/codec.hpp"

namespace coverbake::baker {
namespace {

template <class Enum>
Enum readEnum(ByteReader& in, Enum last) {
  return static_cast<Enum>(in.getVarint(static_cast<std::uint64_t>(last)));
}

}  // namespace

std::vector<std::byte> encode(const TileBuild& built) {
  ByteWriter out;
  write(out, built.nav);
  for (const std::uint32_t count : built.rejected) out.put(count);
  out.put(built.scanned);
  out.putVarint(built.points.size());
  for (const PlacedPoint& placed : built.points) {
    write(out, placed.point);
    out.put(placed.rank);
    out.put(placed.reason);
    out.put(placed.polygon);
    for (const float metres :
         {placed.gap, placed.room[0].clear, placed.room[0].gapAt, placed.room[1].clear, placed.room[1].gapAt})
      out.put(metres);
  }
  return out.take();
}

std::optional<TileBuild> decodeTileBuild(std::span<const std::byte> bytes) {
  constexpr std::size_t kLeastPlacedBytes = 48;
  ByteReader in(bytes);
  TileBuild built{readNavTile(in)};
  for (std::uint32_t& count : built.rejected) count = in.get<std::uint32_t>();
  built.scanned = in.get<std::uint32_t>();
  built.points.resize(in.getCount(kLeastPlacedBytes));
  for (PlacedPoint& placed : built.points) {
    placed.point = readPoint(in);
    placed.rank = readEnum(in, Rank::hiding);
    placed.reason = readEnum(in, RejectReason::none);
    placed.polygon = in.get<std::uint16_t>();
    in.require(placed.polygon < built.nav.polygons.size() || placed.polygon == NavPolygon::kNone);
    for (float* metres :
         {&placed.gap, &placed.room[0].clear, &placed.room[0].gapAt, &placed.room[1].clear, &placed.room[1].gapAt})
      *metres = in.getFloat(0, kMaxCoordinate);
  }
  return in.done() ? std::optional(std::move(built)) : std::nullopt;
}

}  // namespace coverbake::baker
