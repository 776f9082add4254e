// The two layers that take work to make: rejected candidates, and ground that is far from cover.
#include <cmath>
#include <numbers>

#include "analysis/exposure.hpp"
#include "analysis/repeats.hpp"
#include "bake/nav_shape.hpp"
#include "columns.hpp"
#include "packs.hpp"

namespace coverbake::app::viewer {
namespace {

/// Returns the metres between samples, which grow on a level that would have too many.
float sampleSpacing(const World& world, std::size_t body) {
  constexpr float kFinest = 0.5F;
  constexpr float kMaxSamples = 120'000;
  float area = 0;
  for (const auto& tile : world.data().tiles)
    if (tile->body == body)
      for (const NavPolygon& polygon : tile->nav.polygons) area += baker::Outline(tile->nav, polygon).area();
  return kFinest * std::max(1.0F, std::ceil(std::sqrt(area / kMaxSamples) / kFinest));
}

std::uint8_t headingByte(Vec3 facing) {
  return static_cast<std::uint8_t>(std::lround(std::atan2(facing.z, facing.x) * 128 / std::numbers::pi_v<float>));
}

std::size_t hundredths(float value) { return static_cast<std::size_t>(std::lround(std::max(value, 0.0F) * 100)); }

}  // namespace

baker::Traced traceScene(const Scene& scene) { return baker::trace(scene.source.level, scene.source.settings); }

std::string rejectedPack(const baker::Traced& traced) {
  const World& world = traced.baked.world;
  Table table;
  for (const baker::TracedCandidate& candidate : withoutRepeats(traced)) {
    if (candidate.reason == baker::RejectReason::none) continue;
    table.integers("verdict").add(static_cast<std::size_t>(candidate.reason));
    table.words("body").add(world.bodies()[candidate.body].name);
    table.words("object").add(world.name(candidate.object));
    table.floats("position").add(candidate.position);
    table.integers("heading").add(headingByte(candidate.facing));
    table.integers("measured").add(hundredths(candidate.measured));
    table.integers("limit").add(hundredths(candidate.limit));
  }

  JsonWriter json;
  table.write(json.object().key("candidates"));
  json.key("verdicts").array();
  for (std::size_t verdict = 0; verdict < baker::kRejectReasons; ++verdict) {
    const baker::RejectReasonInfo& info = infoOf(static_cast<baker::RejectReason>(verdict));
    json.object().field("code", info.code).field("failed", info.failed).field("measure", info.measure);
    json.field("unit", info.unit).field("remedy", info.remedy).end();
  }
  return json.end().end().finish();
}

std::vector<SampledGround> sampleGround(const World& world) {
  std::vector<SampledGround> bodies;
  for (std::size_t body = 0; body < world.bodies().size(); ++body) {
    const float spacing = sampleSpacing(world, body);
    bodies.push_back({spacing, exposure(world, static_cast<std::uint8_t>(body), spacing)});
  }
  return bodies;
}

std::string exposurePack(std::span<const SampledGround> bodies) {
  JsonWriter json;
  json.array();
  for (const SampledGround& ground : bodies) {
    Floats positions;
    Integers metres;
    for (const GroundSample& sample : ground.samples) {
      positions.add(sample.position);
      metres.add(static_cast<std::size_t>(std::min<float>(sample.distance, UINT8_MAX)));
    }
    positions.write(json.object().field("spacing", ground.spacing).key("position"));
    metres.write(json.key("metres"));
    json.end();
  }
  return json.end().finish();
}

}  // namespace coverbake::app::viewer
