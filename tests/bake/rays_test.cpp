// The ray scene. The cache and the live level need every way of asking it to give one answer.
#include "rays/rays.hpp"

#include "bake/baking.hpp"
#include "core/body_metrics.hpp"
#include "tiles/tiled_level.hpp"

using namespace coverbake;
using namespace coverbake::baker;
using namespace coverbake::test;

TEST_CASE("a ray's distance depends neither on its batch, nor on the tree, nor on what else is in the scene") {
  Dice dice(GENERATE(1U, 2U));
  const Settings settings;
  TiledLevel level(settings, 0);
  for (Mesh& mesh : dice.clutter(150, 30).meshes) level.add(withGuess(std::move(mesh)));
  for (int i = 0; i < 40; ++i) level.add(withGuess(boxMesh("Square", "", {rounded(dice.place(10), 2), {1, 2, 1}})));
  const RayDevice device(1);
  const auto whole = device.makeScene(level.within(level.bounds()));
  const auto part = device.makeScene(level.within(Bounds{{}, {}}.grown(15)));

  std::vector<Ray> rays(3001);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const Vec3 any = dice.place(1) + kUp / 5;
    const Vec3 direction = std::array{any, kNorth, -kNorth, kEast, -kUp}[i / 40 % 5];
    const Vec3 place = dice.place(10);
    rays[i] = {place + kUp * dice.between(0.1F, 2), direction, 4};
  }
  std::vector<RayHit> hits(rays.size());
  std::ranges::transform(rays, hits.begin(), [&](const Ray& ray) { return whole->cast(ray, layer::solid); });

  std::size_t differences = 0;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const RayHit alone = part->cast(rays[i], layer::solid);
    const std::span<const Ray> packet = std::span(rays).subspan(i, std::min(i % kPacket + 1, rays.size() - i));
    const float surface = whole->surface(rays[i], layer::solid).value_or(SurfaceHit{}).distance;
    const bool hit = static_cast<bool>(hits[i]);
    // Of two coincident triangles Embree can give either, and their distances differ in the last bit.
    if (std::abs(std::min(alone.distance, 5.0F) - std::min(hits[i].distance, 5.0F)) > 1e-6F ||
        whole->blocked(packet, layer::solid)[0] != hit || part->blocked(rays[i], layer::solid) != hit ||
        (hit && std::abs(surface - hits[i].distance) > 2 * kCoincident))
      ++differences;
  }
  CHECK(std::ranges::count_if(hits, &RayHit::operator bool) > 1000);
  CHECK(differences == 0);
}

TEST_CASE("a ray exactly along the top of a wall passes over it, whatever stands beside the wall") {
  const ClassedPart part;
  std::vector<Triangle> triangles{{{{{-1, 1, 0}, {1, 1, 0}, {0, 0, 0}}}, &part}};
  // A taller neighbour raises the box that the two share in the tree.
  if (GENERATE(false, true)) triangles.push_back({{{{1, 0, 0}, {1, 2, 0}, {2, 0, 0}}}, &part});
  const auto scene = RayDevice(1).makeScene({triangles});
  const std::array rays{Ray{{0, 1, 1}, {0, 0, -1}, 2}, Ray{{0, 0.999F, 1}, {0, 0, -1}, 2}};
  CHECK_FALSE(scene->blocked(rays[0], layer::solid));
  CHECK(scene->blocked(rays[1], layer::solid));
  CHECK(scene->blocked(rays, layer::solid) == 0b10);
}
