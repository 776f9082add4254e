#include "cover/ranking.hpp"

#include "cover/score.hpp"

namespace coverbake::runtime {

Ranking::Ranking(const Question& question, std::size_t count, CoverScratch& memory, const Effort& effort)
    : question_(question), count_(count), memory_(memory), effort_(effort) {
  memory_.waiting.clear();
  memory_.chosen.clear();
  memory_.ratings.clear();
}

Rank Ranking::rankOf(std::uint32_t index) const {
  const Candidate& candidate = memory_.candidates[index];
  const float most = score(question_, candidate, memory_.ratings);
  // In a hurry, the candidates that are nearly through their stages go before all the others.
  constexpr float kBehindTheOthers = -1e6F;
  if (hurried_ && (candidate.next == Stage::place || candidate.postponed))
    return {false, kBehindTheOthers + most, index};
  return {mayComeFirst(question_, candidate), most, index};
}

void Ranking::put(const Candidate& candidate) {
  const Rank rank = rankOf(static_cast<std::uint32_t>(&candidate - memory_.candidates.data()));
  if (candidate.next != Stage::done) {
    memory_.waiting.push_back(rank);
    std::push_heap(memory_.waiting.begin(), memory_.waiting.end());
    return;
  }
  Vector<Rank>& chosen = memory_.chosen;
  chosen.insert(std::ranges::partition_point(chosen, [&](const Rank& other) { return rank < other; }), rank);
  if (chosen.size() > count_) chosen.pop_back();
}

Candidate* Ranking::takeBest() {
  if (isSettled()) return nullptr;
  if (!hurried_ && effort_.left() < effort_.most() / 4) hurry();
  if (isSettled() || effort_.exhausted()) return nullptr;
  std::pop_heap(memory_.waiting.begin(), memory_.waiting.end());
  taken_ = memory_.waiting.back();
  memory_.waiting.pop_back();
  return &memory_.candidates[taken_.candidate];
}

bool Ranking::isSettled() const {
  const CoverQuery& query = question_.query;
  if (memory_.waiting.empty() || (hurried_ && isFull())) return true;
  if (!query.blocked) return isFull() && memory_.waiting.front() < memory_.chosen.back();
  // The game's rays are dear, so the first that pass will do.
  const bool wantsShot = query.shotsFirst && !query.threats.empty();
  return failedRays_ > query.maxConfirmed || (isFull() && (!wantsShot || memory_.chosen.back().first));
}

// With a quarter of its steps left, the query stops looking for the best, and makes sure of an answer.
void Ranking::hurry() {
  hurried_ = true;
  for (Rank& waiting : memory_.waiting) waiting = rankOf(waiting.candidate);
  std::make_heap(memory_.waiting.begin(), memory_.waiting.end());
}

float Ranking::spare() const {
  const bool mustBeatLast = !question_.query.blocked && isFull() && memory_.chosen.back().first == taken_.first;
  return mustBeatLast ? taken_.score - memory_.chosen.back().score : kInfinity;
}

void Ranking::writeChoices() {
  memory_.choices.clear();
  memory_.terms.clear();
  memory_.terms.reserve(memory_.chosen.size() * (kWeightCount + question_.query.criteria.size()));  // Spans must last.
  for (const Rank& rank : memory_.chosen) {
    const Candidate& candidate = memory_.candidates[rank.candidate];
    const std::size_t first = memory_.terms.size();
    Choice& choice = memory_.choices.emplace_back(candidate.choice);
    choice.score = score(question_, candidate, memory_.ratings, &memory_.terms);
    choice.terms = std::span(memory_.terms).subspan(first);
  }
}

}  // namespace coverbake::runtime
