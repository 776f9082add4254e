// Finds the best points while testing as few as it can.
//
// Every candidate starts with the best score that it could have. Only the one on top takes its next, dearer test, which
// can only lower it. So most points are never looked at, and paths are searched for a handful.
#include "cover/evaluator.hpp"

namespace coverbake::runtime {
namespace {

// The default limit, for each choice that is asked for. It has a part for the search of paths, which grows with the
// area of a wide search, and a part for each point and threat.
constexpr float kRouteSteps = 1500, kRouteRadius = 20;
constexpr float kSightSteps = 8;
constexpr float kDearOption = 30;  // Hazards, sliding and the game's own rays each multiply the limit by this.

constexpr std::size_t kPointsPerStep = 4;

class Selection {
 public:
  Selection(const CoverQuery& query, const Asker& asker, Scratch& scratch)
      : query_(query),
        count_(asker.count),
        world_(scratch.graph.world()),
        memory_(scratch.cover),
        effort_(scratch.effort),
        evaluator_(query, asker, scratch) {}

  Answer run() {
    if (!evaluator_.beginRoutes()) return {CoverStatus::startOffNavmesh};
    const bool anyInRadius = gather();
    if (query_.limit.steps == 0) effort_.cap(defaultLimit());
    select();
    explain();
    if (!memory_.choices.empty())
      answer_.status = CoverStatus::found;
    else if (query_.fallback && findNextBest())
      answer_.status = CoverStatus::nextBest;
    else if (answer_.limited)
      answer_.status = CoverStatus::searchLimit;
    else
      answer_.status = anyInRadius ? CoverStatus::noneSuitable : CoverStatus::noneInRadius;
    answer_.choices = memory_.choices;
    answer_.steps = effort_.spent();
    return answer_;
  }

 private:
  /// A file of version 1 answers as it did, which was without a limit.
  std::uint64_t defaultLimit() const {
    const float reach = std::max(1.0F, query_.needs.maxPath.value_or(0) / 2 / kRouteRadius);
    const float wide =
        std::max(reach, (query_.radius + distance(query_.from, query_.center.value_or(query_.from))) / kRouteRadius);
    const auto lines = static_cast<float>(memory_.candidates.size() * std::max<std::size_t>(query_.threats.size(), 1));
    float steps = (kRouteSteps * wide * wide + kSightSteps * lines) * static_cast<float>(count_);
    const bool hazards = query_.sightCost > 0 || !query_.obstacles.dangers.empty();
    for (const bool dear : {hazards, query_.slide, query_.fallback, static_cast<bool>(query_.blocked)})
      steps *= dear ? kDearOption : 1;
    constexpr float kBoundless = 1e15F;
    return world_.version > 1 && steps < kBoundless ? static_cast<std::uint64_t>(steps) : kUnlimited;
  }

  bool passes(Evaluator::Failed failed) {
    if (failed) ++answer_.rejected[static_cast<std::size_t>(*failed)];
    return !failed;
  }

  Rank rank(std::uint32_t index) const {
    const Candidate& candidate = memory_.candidates[index];
    // In a hurry, the candidates that are nearly through their tests go before all the others.
    constexpr float kBehindTheOthers = -1e6F;
    if (hurried_ && (candidate.passed < Stage::shot || candidate.postponed))
      return {false, kBehindTheOthers + evaluator_.score(candidate), index};
    return {evaluator_.mayComeFirst(candidate), evaluator_.score(candidate), index};
  }

  bool gather() {
    memory_.candidates.clear();
    memory_.waiting.clear();
    memory_.chosen.clear();
    std::size_t points = 0;
    forEachPoint(world_, query_.body, query_.center.value_or(query_.from), query_.radius,
                 [&](TileIndex tile, std::uint32_t index) {
                   ++points;
                   if (effort_.exhausted()) {
                     answer_.limited = true;
                     return;
                   }
                   if (points % kPointsPerStep == 0) effort_.spend();
                   Candidate candidate = evaluator_.candidateFor(tile, index);
                   if (!passes(evaluator_.testFacts(candidate))) return;
                   if (candidate.held) evaluator_.judgeHeld(candidate);
                   memory_.candidates.push_back(candidate);
                   memory_.waiting.push_back(rank(static_cast<std::uint32_t>(memory_.waiting.size())));
                 });
    std::make_heap(memory_.waiting.begin(), memory_.waiting.end());
    return points > 0;
  }

  void select() {
    while (!memory_.waiting.empty() && !settled()) {
      if (!hurried_ && effort_.left() < effort_.most() / 4) {
        hurry();
        continue;
      }
      if (effort_.exhausted()) break;
      std::pop_heap(memory_.waiting.begin(), memory_.waiting.end());
      const Rank top = memory_.waiting.back();
      memory_.waiting.pop_back();
      advance(top);
    }
  }

  /// With a quarter of its steps left, the query stops looking for the best, and makes sure of an answer.
  void hurry() {
    hurried_ = answer_.limited = true;
    for (Rank& waiting : memory_.waiting) waiting = rank(waiting.candidate);
    std::make_heap(memory_.waiting.begin(), memory_.waiting.end());
  }

  bool full() const { return memory_.chosen.size() == count_; }

  bool settled() const {
    if (hurried_ && full()) return true;
    if (!query_.blocked) return full() && memory_.waiting.front() < memory_.chosen.back();
    // The game's rays are dear, so the first that pass will do.
    const bool wantsShot = query_.shotsFirst && !query_.threats.empty();
    return failedRays_ > query_.maxConfirmed || (full() && (!wantsShot || memory_.chosen.back().first));
  }

  void advance(const Rank& top) {
    Candidate& candidate = memory_.candidates[top.candidate];
    if (candidate.passed == Stage::route) {
      const bool passed = passes(evaluator_.confirm(candidate));
      if (!passed || (query_.shotsFirst && !query_.threats.empty() && !candidate.choice.side)) ++failedRays_;
      if (passed) choose(rank(top.candidate));
      return;
    }
    const bool mustBeatLast = !query_.blocked && full() && memory_.chosen.back().first == top.first;
    const float spare = mustBeatLast ? top.score - memory_.chosen.back().score : kInfinity;
    if (!passes(evaluator_.advance(candidate, spare))) return;
    if (candidate.passed == Stage::route && !query_.blocked) return choose(rank(top.candidate));
    memory_.waiting.push_back(rank(top.candidate));
    std::push_heap(memory_.waiting.begin(), memory_.waiting.end());
  }

  void choose(const Rank& rank) {
    Vector<Rank>& chosen = memory_.chosen;
    chosen.insert(std::ranges::partition_point(chosen, [&](const Rank& other) { return rank < other; }), rank);
    if (chosen.size() > count_) chosen.pop_back();
  }

  void explain() {
    constexpr std::size_t kBuiltInTerms = sizeof(Weights) / sizeof(float);
    memory_.choices.clear();
    memory_.terms.clear();
    memory_.terms.reserve(memory_.chosen.size() * (kBuiltInTerms + query_.criteria.size()));  // Spans must last.
    for (const Rank& rank : memory_.chosen) {
      const Candidate& candidate = memory_.candidates[rank.candidate];
      const std::size_t first = memory_.terms.size();
      Choice& choice = memory_.choices.emplace_back(candidate.choice);
      choice.score = evaluator_.score(candidate, &memory_.terms);
      choice.terms = std::span(memory_.terms).subspan(first);
    }
  }

  /// The counts of rejections stay those of the search for real cover.
  bool findNextBest() {
    const auto rejected = answer_.rejected;
    failedRays_ = 0;
    evaluator_.acceptPartialCover();
    gather();
    select();
    explain();
    answer_.rejected = rejected;
    if (memory_.choices.empty())
      if (const auto open = evaluator_.firingPosition()) memory_.choices.push_back(*open);
    return !memory_.choices.empty();
  }

  const CoverQuery& query_;
  std::size_t count_;
  const WorldData& world_;
  CoverScratch& memory_;
  Effort& effort_;
  Evaluator evaluator_;
  Answer answer_;
  std::size_t failedRays_ = 0;
  bool hurried_ = false;
};

}  // namespace

Answer findCover(const World& world, const CoverQuery& query, const Asker& asker, Scratch& scratch) {
  if (!isValid(world, query) || asker.count == 0) return {CoverStatus::invalid};
  if (isUnloaded(world.data(), query.body, tileAt(query.from))) return {CoverStatus::notLoaded};
  scratch.graph.follow(world);
  scratch.effort =
      Effort({query.limit.steps, query.limit.cancel != nullptr ? query.limit.cancel : asker.cancel}, kUnlimited);
  scratch.effort.cap(asker.maxSteps);
  return Selection(query, asker, scratch).run();
}

}  // namespace coverbake::runtime
