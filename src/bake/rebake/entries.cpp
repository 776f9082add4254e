#include "rebake/entries.hpp"

#include "core/codec.hpp"
#include "merge/components.hpp"

namespace coverbake::baker {
namespace {

template <class Enum>
Enum readEnum(ByteReader& in, Enum last) {
  return static_cast<Enum>(in.getVarint(static_cast<std::uint64_t>(last)));
}

/// An end that has no kind is written as the number after the last kind.
constexpr auto kCutEnd = static_cast<LineEndKind>(static_cast<int>(LineEndKind::ledge) + 1);

void writePiece(ByteWriter& out, const LinePiece& piece) {
  out.put(piece.type);
  for (const std::optional<LineEndKind> end : piece.ends) out.put(end.value_or(kCutEnd));
  out.putVarint(piece.vertices.size());
  for (const auto [feet, height] : piece.vertices)
    for (const float metres : {feet.x, feet.y, feet.z, height}) out.put(metres);
}

LinePiece readPiece(ByteReader& in) {
  LinePiece piece{readEnum(in, CoverType::prone)};
  for (std::optional<LineEndKind>& end : piece.ends)
    if (const LineEndKind kind = readEnum(in, kCutEnd); kind != kCutEnd) end = kind;
  piece.vertices.resize(in.getCount(sizeof(LineVertex)));
  in.require(piece.vertices.size() >= 2);
  for (auto& [feet, height] : piece.vertices)
    for (float* metres : {&feet.x, &feet.y, &feet.z, &height})
      *metres = in.getFloat(-2 * kMaxCoordinate, 2 * kMaxCoordinate);
  return piece;
}

}  // namespace

std::vector<std::byte> encode(const TileBuild& built) {
  ByteWriter out;
  write(out, built.nav);
  for (const std::uint32_t count : built.log.rejected) out.put(count);
  out.put(built.log.scanned);
  out.putVarint(built.points.size());
  for (const PlacedPoint& placed : built.points) {
    write(out, placed.point);
    out.put(placed.rank);
    out.put(placed.reason);
    out.put(static_cast<std::uint8_t>(placed.mayBeSealed));
    out.put(placed.polygon);
    for (const float metres :
         {placed.gap, placed.room[0].clear, placed.room[0].gapAt, placed.room[1].clear, placed.room[1].gapAt})
      out.put(metres);
  }
  out.putVarint(built.pieces.size());
  for (const LinePiece& piece : built.pieces) writePiece(out, piece);
  write(out, built.ledges);
  out.putVarint(built.enclosures.size());
  for (const auto [roofed, backs] : built.enclosures) {
    out.putVarint(roofed ? 1 : 0);
    if (roofed) out.put(static_cast<std::int32_t>(backs));
  }
  return out.take();
}

std::optional<TileBuild> decodeTileBuild(std::span<const std::byte> bytes) {
  constexpr std::size_t kLeastPlacedBytes = 48;
  ByteReader in(bytes);
  TileBuild built{readNavTile(in)};
  for (std::uint32_t& count : built.log.rejected) count = in.get<std::uint32_t>();
  built.log.scanned = in.get<std::uint32_t>();
  built.points.resize(in.getCount(kLeastPlacedBytes));
  for (PlacedPoint& placed : built.points) {
    placed.point = readPoint(in);
    placed.rank = readEnum(in, Rank::hiding);
    placed.reason = readEnum(in, RejectReason::none);
    placed.mayBeSealed = in.getVarint(1) != 0;
    placed.polygon = in.get<std::uint16_t>();
    in.require(placed.polygon < built.nav.polygons.size() || placed.polygon == NavPolygon::kNone);
    for (float* metres :
         {&placed.gap, &placed.room[0].clear, &placed.room[0].gapAt, &placed.room[1].clear, &placed.room[1].gapAt})
      *metres = in.getFloat(0, kMaxCoordinate);
  }
  built.pieces.resize(in.getCount(2 * sizeof(LineVertex)));
  for (LinePiece& piece : built.pieces) piece = readPiece(in);
  const Vector<Link> ledges = readLinks(in);
  built.ledges.assign(ledges.begin(), ledges.end());
  built.enclosures.resize(in.getCount(1));
  for (auto& [roofed, backs] : built.enclosures) {
    roofed = in.getVarint(1) != 0;
    backs = roofed ? in.get<std::int32_t>() : 0;
  }
  in.require(in.ok() && built.enclosures.size() == Components(built.nav).areas.size());
  return in.done() ? std::optional(std::move(built)) : std::nullopt;
}

}  // namespace coverbake::baker
