#include "sight/sight.hpp"

#include "coverbake/damage.hpp"
#include "sight/sight_table.hpp"

namespace coverbake::runtime {
namespace {

/// What is left of the chance of being hidden when no more of the body's samples are seen than is allowed.
constexpr float kBarelyHidden = 0.75F;

const std::uint8_t* tablesOf(const Figure& figure) {
  const Tile& tile = *figure.tile;
  return tile.sight.data() + tile.places[static_cast<std::size_t>(figure.point - tile.points.data())].sight;
}

}  // namespace

std::array<Vec3, kSilhouetteSamples> Sight::samplesOf(const Figure& figure) const {
  // The file rounds its triangles to the millimetre, so an edge that only just hides a shoulder there may not in the
  // game.
  constexpr float kRoundingMetres = 0.001F;
  BodyMetrics body = metrics_;
  body.shoulder += kRoundingMetres;
  if (figure.stance != Stance::standing)
    return silhouette(body, figure.pose,
                      body.hidingTop(figure.stance == Stance::prone ? CoverType::prone : CoverType::low));
  // One sample of a crouched body may show, at its edge. A standing body's chest is no such edge.
  constexpr std::size_t kRow = 3;
  std::array samples = silhouette(body, figure.pose, body.brow);
  for (Vec3& sample : std::span(samples).subspan(kRow, kRow)) sample.y = figure.pose.feet.y + metrics_.chest;
  return samples;
}

// A line that is unknown hides nothing.
Odds Sight::hides(const Figure& figure, Vec3 eye) {
  std::size_t seen = 0;
  bool certain = true;
  for (const Vec3 sample : samplesOf(figure)) {
    const Visibility visibility = test(sample, eye);
    certain = certain && visibility != Visibility::unknown;
    if (visibility != Visibility::blocked && ++seen > kMostSamplesSeen) return {0, certain};
  }
  return {seen == 0 ? 1 : kBarelyHidden, certain};
}

Odds Sight::hiddenShare(const Figure& figure, Vec3 eye) {
  float hidden = 0;
  bool certain = true;
  for (const Vec3 sample : samplesOf(figure)) {
    const Visibility visibility = test(sample, eye);
    certain = certain && visibility != Visibility::unknown;
    hidden += visibility == Visibility::blocked ? 1 : 0;
  }
  return {hidden / kSilhouetteSamples, certain};
}

Odds Sight::clears(const Figure& /*figure*/, Side /*side*/, Vec3 muzzle, Vec3 eye) {
  const Visibility visibility = test(muzzle, eye);
  return {visibility == Visibility::clear ? 1.0F : 0.0F, visibility != Visibility::unknown};
}

float TableSight::hiddenByTable(const Figure& figure, Vec3 eye) {
  const Point& point = *figure.point;
  const bool faces = dot(point.facing, eye - point.position) > 0;
  // The tables know only the crouched body. High cover that is faced hides a standing one as well.
  if (!figure.isOnPoint() || (figure.stance == Stance::standing && !(faces && point.type == CoverType::high))) return 0;
  effort_.spend();
  const float chance = SightView(world_, point, tablesOf(figure), ruins_).hidden(eye);
  // With its back to the threat, only something far off can hide it, and the tables are coarsest that way.
  return faces ? chance : chance * chance;
}

Odds TableSight::hides(const Figure& figure, Vec3 eye) {
  return {std::max(hiddenByTable(figure, eye), Sight::hides(figure, eye).chance), false};
}

Odds TableSight::hiddenShare(const Figure& figure, Vec3 eye) {
  return {std::max(hiddenByTable(figure, eye), Sight::hiddenShare(figure, eye).chance), false};
}

Odds TableSight::clears(const Figure& figure, Side side, Vec3 muzzle, Vec3 eye) {
  if (!figure.isOnPoint() || figure.point->muzzle(side) != muzzle) return {0, false};
  return {SightView(world_, *figure.point, tablesOf(figure), ruins_).sees(side, eye), false};
}

Visibility GameSight::test(Vec3 from, Vec3 to) {
  effort_.spend();
  return query_.blocked(from, to) || lines_.boxBlocks(from, to) ? Visibility::blocked : Visibility::clear;
}

Sights::Sights(const WorldData& world, const CoverQuery& query, const BodyMetrics& metrics,
               std::span<const Obstacle> obstacles, Effort& effort)
    : lines_(world, absenteesOf(query.damage, query.obstacles.openDoors),
             query.obstacles.boxesHide ? obstacles : std::span<const Obstacle>{}, effort),
      triangles_(metrics, lines_),
      tables_(metrics, lines_, world, query.damage != nullptr ? query.damage->ruins() : std::span<const Bounds>{},
              effort),
      game_(metrics, query, lines_, effort),
      file_(hasTriangles(world) ? triangles_ : tables_),
      lastWord_(query.blocked ? game_ : file_) {}

}  // namespace coverbake::runtime
