#include "recorder.hpp"

#include "core/geometry.hpp"

namespace coverbake::app {
namespace {

using viewer::Timeline;

/// Adds a sample, which replaces the last one if that lies on the straight and steady way to it.
void extend(Timeline::Track& track, float time, Vec3 place) {
  constexpr float kToleranceMetres = 0.001F;
  if (const std::size_t count = track.times.size(); count >= 2 && time > track.times[count - 2]) {
    const float t = (track.times.back() - track.times[count - 2]) / (time - track.times[count - 2]);
    if (distance(mix(track.places[count - 2], place, t), track.places.back()) < kToleranceMetres) {
      track.times.pop_back();
      track.places.pop_back();
    }
  }
  track.times.push_back(time);
  track.places.push_back(place);
}

bool isSameMesh(const Mesh& a, const Mesh& b) {
  return a.material == b.material && a.instance == b.instance && a.vertices == b.vertices && a.indices == b.indices;
}

bool looksSame(const Point& a, const Point& b) {
  return a.position == b.position && a.type == b.type && a.actions == b.actions;
}

}  // namespace

void Recorder::record(const Simulation& simulation) {
  const SimWorld& sim = simulation.sim();
  const auto now = static_cast<float>(sim.time);
  timeline_.seconds = now;
  for (const Actor& actor : simulation.actors()) {
    const auto [entry, isNew] = npcTracks_.try_emplace(actor.id(), timeline_.tracks.size());
    if (isNew) timeline_.tracks.push_back({actor.name(), actor.body()});
    extend(timeline_.tracks[entry->second], now, actor.position());
  }
  recordThreats(sim, now);
  if (std::exchange(revision_, sim.revision()) == sim.revision()) return;
  recordGeometry(sim, now);
  recordPoints(sim.damagedWorld(), now);
}

// The threats of the command line all have an empty name. They keep their order, as a multimap does.
void Recorder::recordThreats(const SimWorld& sim, float now) {
  std::multimap<std::string, std::size_t> present;
  for (const auto& [name, eye] : sim.threats) {
    std::size_t track = timeline_.tracks.size();
    if (const auto known = threatTracks_.lower_bound(name); known != threatTracks_.end() && known->first == name)
      track = threatTracks_.extract(known).mapped();
    else
      timeline_.tracks.push_back({name});
    extend(timeline_.tracks[track], now, eye);
    present.emplace(name, track);
  }
  for (const auto& [name, removed] : threatTracks_) timeline_.tracks[removed].until = now;
  threatTracks_ = std::move(present);
}

void Recorder::recordGeometry(const SimWorld& sim, float now) {
  std::multimap<std::string, std::size_t> unmatched;
  for (std::size_t i = 0; i < level_.meshes.size(); ++i)
    if (timeline_.meshes[i].until == kInfinity) unmatched.emplace(level_.meshes[i].object, i);

  Level current = sim.live().level();
  for (Mesh& mesh : current.meshes) {
    const auto [first, last] = unmatched.equal_range(mesh.object);
    const auto same =
        std::find_if(first, last, [&](const auto& known) { return isSameMesh(level_.meshes[known.second], mesh); });
    if (same != last) {
      unmatched.erase(same);
      continue;
    }
    level_.meshes.push_back(std::move(mesh));
    timeline_.meshes.push_back({now});
  }
  for (const auto& [object, gone] : unmatched) timeline_.meshes[gone].until = now;
}

void Recorder::recordPoints(const World& world, float now) {
  std::map<PointId, std::size_t> unmatched;
  for (std::size_t i = 0; i < timeline_.points.size(); ++i)
    if (timeline_.points[i].lifetime.until == kInfinity) unmatched.emplace(timeline_.points[i].point->id, i);

  for (const Point* point : world.points()) {
    const auto known = unmatched.find(point->id);
    if (known == unmatched.end() || !looksSame(*timeline_.points[known->second].point, *point)) {
      timeline_.points.push_back({world, point, {now}});
      continue;
    }
    Timeline::Cover& kept = timeline_.points[known->second];
    kept = {world, point, kept.lifetime};
    unmatched.erase(known);
  }
  for (const auto& [id, gone] : unmatched) timeline_.points[gone].lifetime.until = now;
}

void Recorder::finish(const Simulation& simulation, viewer::Scene& scene) && {
  recordPoints(scene.world, timeline_.seconds);  // Damage may have changed since the geometry last did.
  for (const LogEntry& entry : simulation.sim().log)
    timeline_.log.push_back({static_cast<float>(entry.time), entry.npc, entry.what, entry.why});
  scene.source.level = std::move(level_);
  scene.timeline = std::move(timeline_);
}

}  // namespace coverbake::app
