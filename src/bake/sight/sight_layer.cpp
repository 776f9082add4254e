#include "sight/sight_layer.hpp"

#include <atomic>

namespace coverbake::baker {
namespace {

/// About 60 MB in Embree.
constexpr std::size_t kSceneTriangles = 300'000;

Bounds neededBy(std::span<const SightJob*> jobs) {
  Bounds bounds;
  for (const SightJob* job : jobs) {
    bounds.add(job->needed().min);
    bounds.add(job->needed().max);
  }
  return bounds.grown(0.1F);
}

/// Halves the jobs until each part's triangles are few enough, or halving would leave them nearly as many.
void divide(std::span<const SightJob*> jobs, const TiledLevel& level, std::vector<std::span<const SightJob*>>& parts) {
  const Bounds bounds = neededBy(jobs);
  const Vec3 size = bounds.max - bounds.min;
  const Vec3 least = jobs[0]->needed().max - jobs[0]->needed().min;
  if (jobs.size() == 1 || level.roughCount(bounds) <= kSceneTriangles ||
      std::max(size.x, size.z) < 2 * std::max(least.x, least.z)) {
    parts.push_back(jobs);
    return;
  }
  std::ranges::sort(jobs, {}, [&](const SightJob* job) {
    return size.x > size.z ? job->tile().key.coord.x : job->tile().key.coord.z;
  });
  divide(jobs.first(jobs.size() / 2), level, parts);
  divide(jobs.subspan(jobs.size() / 2), level, parts);
}

std::unique_ptr<RayScene> sceneFor(std::span<const SightJob*> jobs, const TiledLevel& level, const RayDevice& device) {
  std::vector<Triangle> triangles = level.within(neededBy(jobs));
  std::size_t rays = 0;
  for (const SightJob* job : jobs) rays += job->rays();
  // After a small edit, building a good tree would take longer than casting the rays.
  const Tree tree = rays < 2 * triangles.size() ? Tree::rough : Tree::good;
  return device.makeScene(std::move(triangles), tree);
}

}  // namespace

SightJob::SightJob(TileResults& tile, const Settings& settings, std::span<const Bounds> changes) : tile_(&tile) {
  SightRecords before = std::exchange(tile.sight, {});
  for (std::size_t i = 0; i < tile.outcomes.size(); ++i) {
    if (!tile.keeps(i)) continue;
    const PlacedPoint& placed = tile.built.points[i];
    const std::uint64_t key = sightKeyOf(placed);
    const auto [entry, fresh] = tile.sight.try_emplace(key);
    if (!fresh) continue;
    const auto old = before.find(key);
    // A key is only a hash, and a record may have come from a file.
    const bool known = old != before.end() && old->second.tables.size() == sightBytes(placed.point);
    if (known) entry->second = std::move(old->second);
    SightCaster caster(placed, settings.bodies[tile.key.body], settings.sightRange);
    if (caster.plan(known ? &entry->second : nullptr, changes, needed_)) casters_.emplace_back(caster, &entry->second);
  }
}

std::size_t SightJob::rays() const {
  std::size_t count = 0;
  for (const auto& [caster, record] : casters_) count += caster.rays();
  return count;
}

std::uint64_t castSight(std::vector<const SightJob*> jobs, const TiledLevel& level, const RayDevice& device,
                        const Workers& workers, const std::function<void()>& tileDone) {
  if (jobs.empty()) return 0;
  std::vector<std::span<const SightJob*>> parts;
  divide(jobs, level, parts);

  std::atomic<std::uint64_t> cast = 0;
  for (const auto part : parts) {
    std::unique_ptr<RayScene> scene;
    workers.forEach(1, [&](std::size_t) { scene = sceneFor(part, level, device); });
    std::vector<std::pair<const SightJob*, std::size_t>> points;
    for (const SightJob* job : part)
      for (std::size_t i = 0; i < job->size(); ++i) points.emplace_back(job, i);
    workers.forEach(points.size(), [&](std::size_t i) {
      const auto [job, index] = points[i];
      Rays rays(*scene);
      job->cast(index, rays);
      cast += rays.count();
      if (index + 1 == job->size()) tileDone();
    });
  }
  return cast;
}

}  // namespace coverbake::baker
