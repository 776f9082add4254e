#include "tiles/tiled_mesh.hpp"

#include <fmt/core.h>

#include "core/world_data.hpp"
#include "support/hash.hpp"
#include "tiles/triangle_index.hpp"

namespace coverbake::baker {
namespace {

/// This is a square of 19 km. Each tile of open ground costs about a kilobyte.
constexpr double kMaxTiles = 1'000'000;

[[noreturn]] void refuse(std::string code, std::string message, std::string help) {
  throw Failure(Failure::Blame::input, {std::move(code), std::move(message), std::move(help)});
}

/// The number of tiles that the mesh lies over, less its border. It is exact only for a mesh that is near the limit.
double tilesCovered(const TiledMesh& tiled) {
  constexpr double kFarFromLimit = kMaxTiles / 100;
  if (tilesUnder(tiled.bounds) < kFarFromLimit) return tilesUnder(tiled.bounds);
  double area = 0;
  tiled.forEachTriangle([&](const Triangle& each, std::uint32_t /*index*/) { area += std::abs(each.normal().y) / 2; });
  return std::min(area / (kTileSize * kTileSize), tilesUnder(tiled.bounds));
}

ClassedPart partOf(const Mesh& mesh, const Settings& settings) {
  ClassedPart part{classOf(mesh, settings), nameId(mesh.object), nameId(mesh.material)};
  part.surfaceName = nameId(part.surface.name);
  part.hash =
      Hash(part.object, part.material, part.surfaceName, part.hides, part.surface.protection, part.surface.thickness,
           part.health, part.diggable, part.door, part.blocks, part.givesCover, part.liquid, part.walkable, part.cost)
          .value();
  return part;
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

TiledMesh makeTiledMesh(Mesh mesh, const Settings& settings) {
  checkMesh(mesh);
  dropStaleInstance(mesh);
  TiledMesh tiled{.part = partOf(mesh, settings)};
  if (tiled.part.ignored) {
    tiled.bounds = {};
  } else if (mesh.instance) {
    // The baked file holds a destructible object's bounds, and must not depend on whether meshes were shared.
    tiled.bounds = tiled.part.mayGiveWay() ? PlacedMesh(mesh).bounds() : mesh.instance->looseBounds();
  } else {
    for (const std::uint32_t index : mesh.indices) tiled.bounds.add(mesh.vertices[index]);
  }
  tiled.mesh = std::move(mesh);
  return tiled;
}

bool isSurelyFewTiles(const Bounds& bounds) { return tilesUnder(bounds) <= kMaxTiles; }

void checkLimits(const TiledMesh& tiled, float margin, std::size_t tiles) {
  if (tiled.bounds.empty()) return;
  const std::string& name = tiled.mesh.object;
  const auto help = [&] {
    return fmt::format(R"(check --scale, or leave it out with the rule {{"object": "{}", "ignore": true}})", name);
  };
  const Bounds allowed = Bounds{{}, {}}.grown(kMaxCoordinate - margin);
  if (!allowed.contains(tiled.bounds.min) || !allowed.contains(tiled.bounds.max))
    refuse("level-too-large", fmt::format("'{}' reaches {} km from the origin or further", name, kMaxCoordinate / 1000),
           help());
  if (std::max(tilesCovered(tiled), static_cast<double>(tiles)) > kMaxTiles)
    refuse("level-too-large",
           fmt::format("with '{}', the level covers more than the limit of {:.0f} square kilometres", name,
                       kMaxTiles * kTileSize * kTileSize / 1e6),
           help());
}

}  // namespace coverbake::baker
