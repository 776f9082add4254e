// A cover line: a stretch of cover that a character can slide along.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "coverbake/point.hpp"

namespace coverbake {

/// Sixteen hexadecimal digits, as in the JSON file.
inline std::string toString(LineId id) { return toString(static_cast<PointId>(id)); }

/// What comes at the end of a line.
enum class LineEndKind : std::uint8_t {
  open,    ///< The cover ends or turns away, so one can lean out or go round.
  height,  ///< The cover goes on as another type.
  inner,   ///< Something stands across the way, as at an inside corner.
  ledge,   ///< The ground ends.
};

/// The word of the JSON file.
constexpr std::string_view toString(LineEndKind kind) {
  constexpr std::array<std::string_view, 4> kWords{"open", "height", "inner", "ledge"};
  return kWords[static_cast<std::size_t>(kind)];
}

struct LineEnd {
  LineEndKind kind = LineEndKind::open;
  LineId next = LineId::none;  ///< The line that goes on from here, if one does.

  friend bool operator==(const LineEnd&, const LineEnd&) = default;
};

/// A line is whole, however many tiles it crosses. Its spans last as long as its `World` does.
struct Line {
  LineId id = LineId::none;
  std::uint8_t body = 0;  ///< Index into `World::bodies`.
  CoverType type = CoverType::low;
  bool closed = false;  ///< Whether it runs round a pillar. Its last vertex then joins its first, and it has no ends.

  /// Where the feet go, from the body's left to its right. There are at least two. Between `a` and the next vertex `b`,
  /// the body faces `leftOf(normalized(flat(b - a)))`.
  std::span<const Vec3> vertices;
  std::span<const float> heights;  ///< The height of the cover at each vertex, capped as `Point::height` is.
  std::array<LineEnd, 2> ends{};   ///< Left, then right.
};

}  // namespace coverbake
