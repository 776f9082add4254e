// A surface is halved into cells about as large as a torso. If some are solid and others clear, the cells along the
// edge between them are halved further. Holes that are finer than a cell, such as those of chain-link, are only
// averaged.
#include "scene/alpha_cut.hpp"

#include <tuple>

#include "classify/guess.hpp"
#include "mesh/sampling.hpp"

namespace coverbake::importer {
namespace {

using Wrap = Source::AlphaMap::Wrap;

constexpr float kCellMetres = 0.7F;   // The longest side of a cell.
constexpr double kMostCells = 32768;  // A vast surface gets larger cells, so that it has about this many.
constexpr int kMostHalvings = 48;
constexpr float kFinestShare = 1.F / 16;  // The edge of a region is found to this share of a cell.
constexpr std::size_t kSamplesPerCell = 32;
constexpr std::size_t kSamplesPerSliver = 8;
constexpr std::size_t kLeastSamples = 2048;
constexpr std::size_t kMostCutTriangles = 250'000;  // Every copy counts. Past this, the edge is cut more coarsely.
constexpr float kOverlapMetres = 0.003F;  // Cut triangles overlap, or rounding would open cracks between them.

// These are opacities.
constexpr float kHole = 0.1F;
constexpr float kSolidTexel = 0.9F;
constexpr float kWhollySolid = 0.99F;
constexpr float kMostlyClear = 0.5F;

// A surface is cut only if it has this much of each kind. Less is chance, such as the stem of a leaf.
constexpr double kSmallestSolidCell = 0.02;  // Square metres, as are the next two.
constexpr double kLeastSolidArea = 0.25;
constexpr double kLeastClearArea = 0.05;
constexpr double kLeastSolidShare = 0.2;  // This share of solid cells will also do, however small they are.

struct Corner {
  Vec3 position;
  glm::vec2 uv{0};
  float alpha = 1;

  Corner operator+(const Corner& other) const {
    return {position + other.position, uv + other.uv, alpha + other.alpha};
  }
  Corner operator-(const Corner& other) const { return *this + other * -1; }
  Corner operator*(float factor) const { return {position * factor, uv * factor, alpha * factor}; }
};

using Cell = std::array<Corner, 3>;

std::size_t texelAt(float coordinate, Wrap wrap, std::size_t size) {
  float within = std::min(coordinate, 1.F);
  if (wrap == Wrap::repeat) within = coordinate - std::floor(coordinate);
  if (wrap == Wrap::mirror) within = 1 - std::abs(coordinate - 2 * std::floor(coordinate / 2) - 1);
  return within > 0 ? std::min(static_cast<std::size_t>(within * static_cast<float>(size)), size - 1) : 0;
}

class Cutter {
 public:
  Cutter(const Source& source, const Source::Submesh& submesh, const Plane<std::uint8_t>* texels, const SubmeshUse& use)
      : submesh_(submesh),
        pool_(source.pools[submesh.pool]),
        material_(source.materials[submesh.material]),
        texels_(texels),
        use_(use),
        hasUvs_(submesh.uvs.size() == submesh.indices.size()) {}

  AlphaCut cut() {
    double extent = 0;
    for (std::size_t i = 0; i < countTriangles(); ++i) extent += std::pow(longestSide(triangle(i)).metres, 2);
    if (!std::isnormal(extent)) return {};
    cellMetres_ = std::max(kCellMetres, static_cast<float>(std::sqrt(extent / kMostCells)));
    const double fewCells = static_cast<double>(countTriangles()) + extent / (cellMetres_ * cellMetres_);
    samplesPerCell_ = std::max(kSamplesPerCell, static_cast<std::size_t>(kLeastSamples / fewCells));
    for (std::size_t i = 0; i < countTriangles(); ++i) measureCells(triangle(i), 0);

    for (float share = kFinestShare; isMixed() && share <= 1; share *= 2) {
      AlphaCut found = cutTo(share * cellMetres_);
      const std::size_t added = found.solidCorners.size() / 3 - (countTriangles() - found.restIndices.size() / 3);
      if (added * use_.copies <= kMostCutTriangles) return found;
    }
    AlphaCut whole;
    for (const Coverage& cell : cells_) whole.rest.add(cell);
    return whole;
  }

 private:
  struct Side {
    std::size_t from = 0;
    float metres = 0;
  };

  std::size_t countTriangles() const { return submesh_.indices.size() / 3; }

  Cell triangle(std::size_t index) const {
    const auto corner = [&](std::size_t i) {
      return Corner{pool_[submesh_.indices[i]], hasUvs_ ? submesh_.uvs[i] : glm::vec2(0),
                    submesh_.alphas.empty() ? 1 : submesh_.alphas[i]};
    };
    return {corner(3 * index), corner(3 * index + 1), corner(3 * index + 2)};
  }

  Vec3 inMetres(Vec3 offset) const {
    const glm::vec3 placed = use_.toMetres * glm::vec3(offset.x, offset.y, offset.z);
    return {placed.x, placed.y, placed.z};
  }

  Side longestSide(const Cell& cell) const {
    Side longest;
    for (std::size_t i = 0; i < 3; ++i)
      if (const float metres = length(inMetres(cell[(i + 1) % 3].position - cell[i].position)); metres > longest.metres)
        longest = {i, metres};
    return longest;
  }

  /// The two halves of a cell, unless it is no longer than `metres`.
  std::optional<std::array<Cell, 2>> halves(const Cell& cell, float metres, int depth) const {
    const Side side = longestSide(cell);
    if (side.metres <= metres || depth >= kMostHalvings) return std::nullopt;
    const Corner &from = cell[side.from], &to = cell[(side.from + 1) % 3], &apex = cell[(side.from + 2) % 3];
    const Corner middle = (from + to) * 0.5F;
    return std::array{Cell{from, middle, apex}, Cell{middle, to, apex}};
  }

  float opacityAt(const Corner& place) const {
    float opacity = material_.opacity.value_or(1);
    if (const auto& map = material_.map; map && texels_ != nullptr) {
      const glm::vec3 uv = map->uvTransform * glm::vec3(place.uv, 1);
      const float value = texels_->samples[texelAt(uv.y, map->wrap[1], texels_->rows) * texels_->columns +
                                           texelAt(uv.x, map->wrap[0], texels_->columns)];
      opacity = map->base + map->gain * value / std::numeric_limits<std::uint8_t>::max();
    }
    opacity *= place.alpha;
    if (material_.cutoff) return opacity >= *material_.cutoff ? 1 : 0;
    return opacity > 0 ? std::min(opacity, 1.F) : 0;
  }

  /// Without texture coordinates, each cell shows the whole image.
  Coverage measure(const Cell& cell, std::size_t samples) {
    const Vec3 normal =
        cross(inMetres(cell[1].position - cell[0].position), inMetres(cell[2].position - cell[0].position));
    Coverage coverage{length(normal) / 2};
    const double weight = coverage.area / static_cast<double>(samples);
    for (const std::size_t end = sample_ + samples; sample_ < end; ++sample_) {
      Corner place = spreadOverTriangle(sample_, cell[0], cell[1], cell[2]);
      if (!hasUvs_) place.uv = {spreadOverSquare(sample_)[0], spreadOverSquare(sample_)[1]};
      const float opacity = opacityAt(place);
      coverage.stopped += weight * opacity;
      if (opacity < kHole || opacity > kSolidTexel) coverage.crisp += weight;
    }
    return coverage;
  }

  static auto keyOf(const Corner& corner) {
    return std::tuple(corner.position.x, corner.position.y, corner.position.z);
  }

  void measureCells(const Cell& cell, int depth) {
    if (const auto both = halves(cell, cellMetres_, depth)) {
      for (const Cell& half : *both) measureCells(half, depth + 1);
    } else if (cells_.emplace_back(measure(cell, samplesPerCell_)).opacity() > kWhollySolid) {
      for (const Corner& corner : cell) solidCorners_.push_back(keyOf(corner));
    }
  }

  bool isMixed() const {
    double whole = 0, solid = 0, inLargeCells = 0, clear = 0;
    for (const Coverage& cell : cells_) {
      whole += cell.area;
      if (cell.opacity() < kMostlyClear) clear += cell.area;
      if (cell.opacity() <= kWhollySolid) continue;
      solid += cell.area;
      if (cell.area >= kSmallestSolidCell) inLargeCells += cell.area;
    }
    return clear >= kLeastClearArea && (inLargeCells >= kLeastSolidArea || solid >= kLeastSolidShare * whole);
  }

  AlphaCut cutTo(float finestMetres) {
    std::ranges::sort(solidCorners_);
    result_ = {};
    nextCell_ = 0;
    finestMetres_ = finestMetres;
    for (std::size_t i = 0; i < countTriangles(); ++i) {
      const Cell whole = triangle(i);
      if (cutCells(whole, 0))
        for (const Corner& corner : whole) result_.solidCorners.push_back(corner.position);
      else
        for (const std::size_t corner : {0, 1, 2}) result_.restIndices.push_back(submesh_.indices[3 * i + corner]);
    }
    return std::move(result_);
  }

  // The next three return whether all of a cell hides. If only part of it does, they have added that part already.

  bool cutCells(const Cell& cell, int depth) {
    if (const auto both = halves(cell, cellMetres_, depth)) return cutHalves(*both, depth, &Cutter::cutCells);
    const Coverage& coverage = cells_[nextCell_++];
    const bool touchesSolid = std::ranges::any_of(
        cell, [&](const Corner& corner) { return std::ranges::binary_search(solidCorners_, keyOf(corner)); });
    const bool isAtEdge = coverage.opacity() <= kWhollySolid && (touchesSolid || coverage.opacity() >= kMostlyClear);
    return isAtEdge ? cutFinely(cell, depth) : count(coverage);
  }

  bool cutFinely(const Cell& cell, int depth) {
    const auto both = halves(cell, finestMetres_, depth);
    return both ? cutHalves(*both, depth, &Cutter::cutFinely) : count(measure(cell, kSamplesPerSliver));
  }

  bool cutHalves(const std::array<Cell, 2>& both, int depth, bool (Cutter::*cutHalf)(const Cell&, int)) {
    const bool first = (this->*cutHalf)(both[0], depth + 1);
    const bool second = (this->*cutHalf)(both[1], depth + 1);
    if (first != second) addSolid(both[first ? 0 : 1]);
    return first && second;
  }

  /// Adds a cell that is not cut further to its side of the result, and returns whether it hides.
  bool count(const Coverage& coverage) {
    const bool hides = coverage.opacity() >= kHidingOpacity;
    (hides ? result_.solid : result_.rest).add(coverage);
    return hides;
  }

  void addSolid(const Cell& cell) {
    const Vec3 middle = (cell[0].position + cell[1].position + cell[2].position) / 3;
    for (const Corner& corner : cell) {
      const Vec3 outward = corner.position - middle;
      result_.solidCorners.push_back(corner.position +
                                     outward * (kOverlapMetres / std::max(length(inMetres(outward)), kOverlapMetres)));
    }
  }

  const Source::Submesh& submesh_;
  const std::vector<Vec3>& pool_;
  const Source::Material& material_;
  const Plane<std::uint8_t>* texels_;
  const SubmeshUse& use_;
  const bool hasUvs_;

  float cellMetres_ = kCellMetres, finestMetres_ = kCellMetres;
  std::size_t samplesPerCell_ = kSamplesPerCell;
  std::size_t sample_ = 0;
  std::vector<Coverage> cells_;  // They are in the order in which halving reaches them.
  std::size_t nextCell_ = 0;
  std::vector<std::tuple<float, float, float>> solidCorners_;  // These are the corners of the wholly solid cells.
  AlphaCut result_;
};

}  // namespace

AlphaCut cutByAlpha(const Source& source, const Source::Submesh& submesh, const Plane<std::uint8_t>* texels,
                    const SubmeshUse& use) {
  return Cutter(source, submesh, texels, use).cut();
}

}  // namespace coverbake::importer
