#include "tiles/piece.hpp"

#include <fmt/core.h>

#include "core/world_data.hpp"
#include "tiles/tile_index.hpp"

namespace coverbake::baker {
namespace {

/// This is a square of 19 km. Each tile of open ground costs about a kilobyte.
constexpr double kMaxTiles = 1'000'000;

[[noreturn]] void refuse(std::string code, std::string message, std::string help) {
  throw Failure(Failure::Blame::input, {std::move(code), std::move(message), std::move(help)});
}

/// The number of tiles that the piece lies over, less its border. It is exact only for a piece that is near the limit.
double tilesCovered(const Piece& piece) {
  constexpr double kFarFromLimit = kMaxTiles / 100;
  if (tilesUnder(piece.bounds) < kFarFromLimit) return tilesUnder(piece.bounds);
  double area = 0;
  piece.forEachTriangle([&](const Triangle& each, std::uint32_t /*index*/) { area += std::abs(each.normal().y) / 2; });
  return std::min(area / (kTileSize * kTileSize), tilesUnder(piece.bounds));
}

}  // namespace

void checkMesh(const Mesh& mesh) {
  if (mesh.indices.size() % 3 != 0 ||
      std::ranges::any_of(mesh.indices, [&](auto i) { return i >= mesh.vertices.size(); }))
    refuse("bad-mesh", fmt::format("the indices of '{}' do not make whole triangles of its vertices", mesh.object), "");
  if (!std::ranges::all_of(mesh.vertices, isFinite) || std::isnan(mesh.health.value_or(0)))
    refuse("bad-mesh", fmt::format("'{}' has a vertex or a health that is not a number", mesh.object), "");
  if (const float opacity = mesh.opacity.value_or(1); !(opacity >= 0 && opacity <= 1))
    refuse("bad-mesh", fmt::format("the opacity of '{}' is {}, but must be from 0 to 1", mesh.object, opacity), "");
}

Piece makePiece(Mesh mesh, const Settings& settings) {
  checkMesh(mesh);
  Piece piece{.part = classify(mesh, settings)};
  if (piece.part.ignored) {
    piece.bounds = {};
  } else if (mesh.instance) {
    // The baked file holds a destructible object's bounds, and must not depend on whether meshes were shared.
    piece.bounds = piece.part.destructible() ? PlacedMesh(mesh).bounds() : looseBounds(mesh);
  } else {
    for (const std::uint32_t index : mesh.indices) piece.bounds.add(mesh.vertices[index]);
  }
  piece.mesh = std::move(mesh);
  return piece;
}

bool isSurelyFewTiles(const Bounds& bounds) { return tilesUnder(bounds) <= kMaxTiles; }

void checkLimits(const Piece& piece, float margin, std::size_t tiles) {
  if (piece.bounds.empty()) return;
  const std::string& name = piece.mesh.object;
  const auto help = [&] {
    return fmt::format(R"(check --scale, or leave it out with the rule {{"object": "{}", "ignore": true}})", name);
  };
  const Bounds allowed = Bounds{{}, {}}.grown(kMaxCoordinate - margin);
  if (!allowed.contains(piece.bounds.min) || !allowed.contains(piece.bounds.max))
    refuse("level-too-large", fmt::format("'{}' reaches {} km from the origin or further", name, kMaxCoordinate / 1000),
           help());
  if (std::max(tilesCovered(piece), static_cast<double>(tiles)) > kMaxTiles)
    refuse("level-too-large",
           fmt::format("with '{}', the level covers more than the limit of {:.0f} square kilometres", name,
                       kMaxTiles * kTileSize * kTileSize / 1e6),
           help());
}

}  // namespace coverbake::baker
