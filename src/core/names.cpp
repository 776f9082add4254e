// Ids as text, and text as ids.
#include <bit>
#include <charconv>

#include "core/bytes.hpp"
#include "coverbake/point.hpp"

namespace coverbake {
namespace {

constexpr std::size_t kIdDigits = 16;

constexpr std::array<std::string_view, 16> kActionNames{"lean_left",
                                                        "lean_right",
                                                        "lean_left_standing",
                                                        "lean_right_standing",
                                                        "lean_left_crouched",
                                                        "lean_right_crouched",
                                                        "pop_up",
                                                        "blind_left",
                                                        "blind_right",
                                                        "blind_over",
                                                        "throw",
                                                        "vault",
                                                        "slide_left",
                                                        "slide_right",
                                                        "dash_left",
                                                        "dash_right"};

}  // namespace

std::string toString(PointId id) {
  std::string text(kIdDigits, '0');
  auto bits = static_cast<std::uint64_t>(id);
  for (std::size_t i = kIdDigits; i-- > 0; bits >>= 4U) text[i] = "0123456789abcdef"[bits & 15U];
  return text;
}

std::optional<PointId> parsePointId(std::string_view text) {
  std::uint64_t bits = 0;
  const char* end = text.data() + text.size();
  if (text.size() != kIdDigits || std::from_chars(text.data(), end, bits, 16).ptr != end) return std::nullopt;
  return PointId{bits};
}

NameId nameId(std::string_view name) {
  return name.empty() ? NameId::none : NameId{checksum(std::as_bytes(std::span(name)))};
}

std::string_view toString(CoverType type) {
  constexpr std::array<std::string_view, 3> kWords{"low", "high", "prone"};
  return kWords[static_cast<std::size_t>(type)];
}

std::string_view toString(Side side) {
  if (side == Side::over) return "over";
  return side == Side::left ? "left" : "right";
}

std::string_view actionName(std::uint32_t bit) {
  const auto index = static_cast<std::size_t>(std::countr_zero(bit));
  return std::has_single_bit(bit) && index < kActionNames.size() ? kActionNames[index] : std::string_view{};
}

}  // namespace coverbake
