#include "nav/cutout.hpp"

#include "core/geometry.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kClearance = 0.01F;  // Metres between a body and what it passes.
constexpr float kOnFace = 0.001F;    // Metres. A corner this close to a face is on it.

/// The cosines of the multiples of a sixteenth of a turn.
constexpr std::array<float, Cutout::kMaxFaces> kCosines{
    1,  0.9238795F,  0.7071068F,  0.3826834F,  0, -0.3826834F, -0.7071068F, -0.9238795F,
    -1, -0.9238795F, -0.7071068F, -0.3826834F, 0, 0.3826834F,  0.7071068F,  0.9238795F};

constexpr std::size_t kObstacleFaces = 8;

using CutCorner = Carver::CutCorner;

/// Appends the part of a piece where `distanceOf` is not negative. The side along the cut gets the number `line`.
template <class Distance>
void clip(std::span<const CutCorner> piece, Distance distanceOf, std::uint32_t line, Vector<CutCorner>& out) {
  for (std::size_t i = 0; i < piece.size(); ++i) {
    const CutCorner& from = piece[i];
    const Vec3 to = piece[i + 1 == piece.size() ? 0 : i + 1].position;
    const float before = distanceOf(from.position);
    const float after = distanceOf(to);
    if (before >= 0) out.push_back({from.position, before == 0 && after < 0 ? line : from.line});
    if (before * after < 0)
      out.push_back({mix(from.position, to, before / (before - after)), before > 0 ? line : from.line});
  }
}

}  // namespace

Cutout::Cutout(const Obstacle& shape, float margin, std::size_t faces, Vec3 start)
    : center_(shape.center()), faceCount_(faces), bounds_(shape.bounds()) {
  constexpr float kCornerOverhang = 0.09F;  // An octagon's corners are this fraction further out than its faces.
  std::size_t nearest = 0;
  for (std::size_t face = 0; face < faces; ++face) {
    // The faces along the axes come first, so that the first cuts leave the largest pieces.
    constexpr std::array<std::size_t, kMaxFaces> kOrder{0, 8, 4, 12, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15};
    const std::size_t turn = kOrder[face];
    const Vec3 normal = shape.axis() * kCosines[turn] + leftOf(shape.axis()) * kCosines[(turn + 12) % kMaxFaces];
    faces_[face] = {normal, shape.reachAlong(normal) + margin + kClearance};
    if (outside(face, start) > outside(nearest, start)) nearest = face;
  }
  faces_[nearest].offset += std::min(0.0F, outside(nearest, start) - kClearance);

  const float rounding = margin + (shape.isBox() ? 0 : shape.reachAlong(leftOf(shape.axis())));
  slack_ = kCornerOverhang * rounding + 2 * kClearance;
  const Vec3 aside = flat({1, 1, 1}) * (margin + slack_);
  bounds_.min = bounds_.min - aside;
  bounds_.max = bounds_.max + aside;
}

Cutout::Cutout(const Obstacle& obstacle, const Body& body, Vec3 start)
    : Cutout(obstacle, body.radius, kObstacleFaces, start) {
  bounds_.min.y -= body.height;
  bounds_.max.y -= body.climb;
}

Cutout::Cutout(const Danger& danger, const Body& body, Vec3 start)
    : Cutout(Obstacle(Capsule{danger.center, danger.center, danger.radius}), 0, kMaxFaces, start) {
  bounds_.min.y -= body.height;
}

void Carver::begin(std::span<const Vec3> outline) {
  corners_.clear();
  for (const Vec3 corner : outline) corners_.push_back({corner, static_cast<std::uint32_t>(corners_.size())});
  pieces_.assign(1, {0, outline.size()});
}

bool Carver::subtract(const Cutout& cutout, std::size_t number) {
  bool touched = false;
  nextPieces_.clear();
  for (std::size_t index = 0; index < pieces_.size(); ++index) {
    const std::size_t piecesBefore = nextPieces_.size();
    const std::size_t cornersBefore = corners_.size();
    if (split(index, cutout, number)) {
      touched = true;
      continue;
    }
    corners_.resize(cornersBefore);
    nextPieces_.resize(piecesBefore);
    nextPieces_.push_back(pieces_[index]);
  }
  pieces_.swap(nextPieces_);
  return touched;
}

// Each face in turn cuts off what is outside it, and what is left at the end is the cutout's own ground. This gives
// false if nothing is left, since the cutout then misses the piece.
bool Carver::split(std::size_t index, const Cutout& cutout, std::size_t number) {
  inner_.assign(piece(index).begin(), piece(index).end());
  for (std::size_t face = 0; face < cutout.faceCount(); ++face) {
    const auto outside = [&](Vec3 p) {
      const float metres = cutout.outside(face, p);
      return std::abs(metres) < kOnFace ? 0 : metres;
    };
    if (std::ranges::all_of(inner_, [&](const CutCorner& corner) { return outside(corner.position) >= 0; }))
      return false;
    if (std::ranges::all_of(inner_, [&](const CutCorner& corner) { return outside(corner.position) <= 0; })) continue;

    const auto line = static_cast<std::uint32_t>(PieceSide::kFirstCut + 2 * (number * Cutout::kMaxFaces + face));
    const std::size_t first = corners_.size();
    clip(inner_, outside, line, corners_);
    nextPieces_.push_back({first, corners_.size() - first});
    clipped_.clear();
    clip(
        inner_, [&](Vec3 p) { return -outside(p); }, line + 1, clipped_);
    inner_.swap(clipped_);
  }
  return true;
}

}  // namespace coverbake::runtime
