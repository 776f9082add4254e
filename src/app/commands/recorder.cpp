#include "recorder.hpp"

#include "core/body_metrics.hpp"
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

/// An NPC that has reached low cover crouches, and one at prone cover lies down.
float headHeight(const Actor& actor, const World& world) {
  const Body& body = world.bodies()[actor.body()];
  const Point* point = actor.shelter() == PointId::none ? nullptr : world.point(actor.shelter());
  if (point == nullptr || point->type == CoverType::high) return body.height;
  return point->type == CoverType::low ? BodyMetrics(body).crouchTop : BodyMetrics(body).proneTop;
}

}  // namespace

void Recorder::record(const Simulation& simulation) {
  const SimWorld& sim = simulation.sim();
  const auto now = static_cast<float>(sim.time);
  timeline_.seconds = now;
  for (const Actor& actor : simulation.actors()) {
    const auto [entry, isNew] = npcTracks_.try_emplace(actor.id(), timeline_.tracks.size());
    if (isNew) timeline_.tracks.push_back({actor.name(), actor.body()});
    Timeline::Track& track = timeline_.tracks[entry->second];
    extend(track, now, actor.position());
    if (const float height = headHeight(actor, sim.world()); isNew || height != track.poseHeights.back()) {
      track.poseTimes.push_back(now);
      track.poseHeights.push_back(height);
    }
  }
  recordThreats(sim, now);
  const bool isRebaked = std::exchange(revision_, sim.revision()) != sim.revision();
  const bool isHit = std::exchange(hits_, sim.hits()) != sim.hits();
  if (isRebaked) recordGeometry(sim, now);
  if (!isRebaked && !isHit) return;
  if (!timeline_.states.empty() && timeline_.states.back().from == now) timeline_.states.pop_back();
  timeline_.states.push_back({now, sim.damagedWorld()});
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

void Recorder::finish(const Simulation& simulation, viewer::Scene& scene) && {
  for (const LogEntry& entry : simulation.sim().log)
    timeline_.log.push_back({static_cast<float>(entry.time), entry.npc, entry.what, entry.why});
  scene.source.level = std::move(level_);
  scene.timeline = std::move(timeline_);
}

}  // namespace coverbake::app
