// Finds the best points while testing as few as it can.
//
// Every point starts with the best score that it could have. Only the one on top takes its next, dearer test, which
// can only lower it. So most points are never looked at, and paths are searched for a handful.
#include "coverbake/query.hpp"

#include "cover/evaluator.hpp"

namespace coverbake {
namespace {

using namespace runtime;

bool isSound(const World& world, const CoverQuery& query) {
  const Needs& n = query.needs;
  const Weights& w = query.weights;
  for (const float limit :
       {n.minProtection, n.minHealth, n.minRange, n.maxRange, n.minAdvance, n.maxAdvance, n.minFlank})
    if (std::isnan(limit)) return false;
  for (const float weight : {w.shot, w.certainty, w.protection, w.travel, w.exposure, w.crowding, w.advance, w.flank,
                             w.offCenter, w.held, w.favour})
    if (!std::isfinite(weight)) return false;
  for (const Criterion& criterion : query.criteria)
    if (!criterion.rate || !std::isfinite(criterion.weight)) return false;
  return query.body < world.bodies().size() && inRange(query.from) && inRange(query.center.value_or(Vec3{})) &&
         query.radius >= 0 && n.maxPath.value_or(0) >= 0 &&
         std::all_of(query.threats.begin(), query.threats.end(), inRange) && isValid(query.obstacles) &&
         isValid({.capsules = query.linesOfFire});
}

class Selection {
 public:
  Selection(const CoverQuery& query, const Asker& asker, const std::optional<Place>& start, Scratch& scratch)
      : query_(query),
        count_(asker.count),
        world_(scratch.graph.world()),
        memory_(scratch.cover),
        evaluator_(query, asker, start, scratch) {}

  Answer run() {
    const bool anyInRadius = gather();
    while (!memory_.waiting.empty() && !settled()) {
      std::pop_heap(memory_.waiting.begin(), memory_.waiting.end());
      const Standing top = memory_.waiting.back();
      memory_.waiting.pop_back();
      advance(top);
    }
    explain();
    if (!answer_.choices.empty())
      answer_.status = CoverStatus::found;
    else
      answer_.status = anyInRadius ? CoverStatus::noneSuitable : CoverStatus::noneInRadius;
    return answer_;
  }

 private:
  bool passes(Evaluator::Verdict verdict) {
    if (verdict) ++answer_.rejected[static_cast<std::size_t>(*verdict)];
    return !verdict;
  }

  Standing rank(std::uint32_t index) const {
    const Prospect& prospect = memory_.prospects[index];
    const bool undecided = prospect.known < Known::shot || (query_.blocked && !prospect.choice.confirmed);
    return {query_.shotsFirst && (undecided || prospect.choice.side), evaluator_.score(prospect), index};
  }

  bool gather() {
    memory_.prospects.clear();
    memory_.waiting.clear();
    memory_.chosen.clear();
    bool any = false;
    forEachPoint(world_, query_.body, query_.center.value_or(query_.from), query_.radius,
                 [&](TileIndex tile, std::uint32_t index) {
                   any = true;
                   Prospect prospect{{&world_.tiles[tile]->points[index]}, tile, index};
                   if (!passes(evaluator_.testFacts(prospect))) return;
                   memory_.prospects.push_back(prospect);
                   memory_.waiting.push_back(rank(static_cast<std::uint32_t>(memory_.waiting.size())));
                 });
    std::make_heap(memory_.waiting.begin(), memory_.waiting.end());
    return any;
  }

  bool full() const { return memory_.chosen.size() == count_; }

  bool settled() const {
    if (!query_.blocked) return full() && memory_.waiting.front() < memory_.chosen.back();
    // Rays are dear, so the first that pass will do.
    const bool wantsShot = query_.shotsFirst && !query_.threats.empty();
    return failedRays_ > query_.maxConfirmed || (full() && (!wantsShot || memory_.chosen.back().first));
  }

  Evaluator::Verdict nextTest(Prospect& prospect, float spare) {
    if (prospect.known == Known::facts) return evaluator_.testShelter(prospect);
    return prospect.known == Known::shelter ? evaluator_.testShot(prospect) : evaluator_.testRoute(prospect, spare);
  }

  void advance(const Standing& top) {
    Prospect& prospect = memory_.prospects[top.prospect];
    if (prospect.known == Known::route) {
      const bool passed = passes(evaluator_.testRays(prospect));
      if (!passed || (query_.shotsFirst && !query_.threats.empty() && !prospect.choice.side)) ++failedRays_;
      if (passed) choose(rank(top.prospect));
      return;
    }
    const bool mustBeatLast = !query_.blocked && full() && memory_.chosen.back().first == top.first;
    const float spare = mustBeatLast ? top.score - memory_.chosen.back().score : kInfinity;
    if (!passes(nextTest(prospect, spare))) return;
    if (prospect.known == Known::route && !query_.blocked) return choose(rank(top.prospect));
    memory_.waiting.push_back(rank(top.prospect));
    std::push_heap(memory_.waiting.begin(), memory_.waiting.end());
  }

  void choose(const Standing& rank) {
    std::vector<Standing>& chosen = memory_.chosen;
    chosen.insert(
        std::partition_point(chosen.begin(), chosen.end(), [&](const Standing& other) { return rank < other; }), rank);
    if (chosen.size() > count_) chosen.pop_back();
  }

  void explain() {
    constexpr std::size_t kBuiltInTerms = sizeof(Weights) / sizeof(float);
    memory_.choices.clear();
    memory_.terms.clear();
    memory_.terms.reserve(memory_.chosen.size() * (kBuiltInTerms + query_.criteria.size()));  // Spans must last.
    for (const Standing& rank : memory_.chosen) {
      const Prospect& prospect = memory_.prospects[rank.prospect];
      const std::size_t first = memory_.terms.size();
      Choice& choice = memory_.choices.emplace_back(prospect.choice);
      choice.score = evaluator_.score(prospect, &memory_.terms);
      choice.terms = std::span(memory_.terms).subspan(first);
    }
    answer_.choices = memory_.choices;
  }

  const CoverQuery& query_;
  std::size_t count_;
  const WorldData& world_;
  CoverScratch& memory_;
  Evaluator evaluator_;
  Answer answer_;
  std::size_t failedRays_ = 0;
};

}  // namespace

Answer runtime::findCover(const World& world, const CoverQuery& query, const Asker& asker, Scratch& scratch) {
  if (!isSound(world, query) || asker.count == 0) return {CoverStatus::invalid};
  if (isUnloaded(world.data(), query.body, tileAt(query.from))) return {CoverStatus::notLoaded};
  scratch.graph.follow(world);
  std::optional<Place> start;
  if (query.needs.reachable && !query.pathLength) {
    start = scratch.graph.window().locate(world.data(), query.body, query.from, false);
    if (!start) return {CoverStatus::startOffNavmesh};
  }
  return Selection(query, asker, start, scratch).run();
}

Answer findCover(const World& world, const CoverQuery& query, Workspace& workspace) {
  const bool claimed = query.claims != nullptr && query.held == PointId::none;
  const Asker asker{query.claims, claimed ? query.claims->held(query.npc) : query.held, query.count};
  return runtime::findCover(world, query, asker, workspace.scratch());
}

const Point* nearestCover(const World& world, Vec3 place, float radius, std::uint8_t body) {
  const Point* nearest = nullptr;
  if (!inRange(place) || !(radius >= 0)) return nearest;
  forEachPoint(world.data(), body, place, radius, [&](TileIndex tile, std::uint32_t index) {
    const Point& point = world.data().tiles[tile]->points[index];
    if (nearest == nullptr || distance(place, point.position) < distance(place, nearest->position)) nearest = &point;
  });
  return nearest;
}

void pointsWithin(const World& world, Vec3 place, float radius, std::uint8_t body, std::vector<const Point*>& points) {
  points.clear();
  if (!inRange(place) || !(radius >= 0)) return;
  forEachPoint(world.data(), body, place, radius, [&](TileIndex tile, std::uint32_t index) {
    points.push_back(&world.data().tiles[tile]->points[index]);
  });
}

}  // namespace coverbake
