// All that a bake knows of one body in one tile, layer by layer.
#pragma once

#include <map>

#include "merge/patches.hpp"
#include "sight/records.hpp"
#include "survey.hpp"

namespace coverbake::baker {

/// What the later layers made of a placed point.
struct Fate {
  Verdict verdict = Verdict::accepted;
  float measured = 0, limit = 0;
  PointId rival = PointId::none;

  friend bool operator==(const Fate&, const Fate&) = default;
};

struct Island {
  std::uint32_t id = 0;
  float area = 0;  ///< Square metres, up to the least that can hold points.
  bool reachable = true;

  friend bool operator==(const Island&, const Island&) = default;
};

struct TileKey {
  std::uint8_t body = 0;
  TileCoord coord;

  friend auto operator<=>(const TileKey&, const TileKey&) = default;
};

struct TileState {
  TileKey key;
  std::array<TileState*, 9> around{};  ///< This tile and its neighbours, or null. See `beside`.

  std::uint64_t surveyKey = 0;
  Survey survey;
  std::vector<Bounds> footprint;  ///< As `SurveyJob` gives it, in a live level. Empty if it is not known.
  Patches patches;
  std::array<Seam, 2> seams;    ///< With the tiles at +X and +Z.
  std::size_t rank = 0;         ///< In the list of tiles whose patches were last joined, if it was among them.
  std::vector<Island> islands;  ///< By patch.
  std::vector<Fate> spaced;     ///< By placed point: after spacing,
  std::vector<Fate> fates;      ///< and after the islands and the designers have had their say.
  SightRecords sight;

  static std::size_t slot(int dx, int dz) { return static_cast<std::size_t>(dx + 1) * 3 + dz + 1; }
  TileState* beside(int dx, int dz) const { return around[slot(dx, dz)]; }

  /// Whether the survey would come out the same after the geometry in these boxes changed.
  bool isSparedBy(std::span<const Bounds> changes) const {
    constexpr float kRounding = 0.05F;
    const Vec3 corner = cornerOf(key.coord);
    const auto touches = [&](const Bounds& change) {
      const Bounds local = Bounds{change.min - corner, change.max - corner}.grown(kRounding);
      return std::ranges::any_of(footprint, [&](const Bounds& seen) { return seen.overlaps(local); });
    };
    return !footprint.empty() && std::ranges::none_of(changes, touches);
  }

  /// Whether a placed point is in the result.
  bool keeps(std::size_t placed) const { return fates[placed].verdict == Verdict::accepted; }
};

using TileStates = std::map<TileKey, TileState>;
using TileList = std::vector<TileState*>;

}  // namespace coverbake::baker
