// Keeps a query's candidates in order of their scores, and knows when no other could beat those that were chosen.
#pragma once

#include "cover/question.hpp"
#include "effort.hpp"

namespace coverbake::runtime {

class Ranking {
 public:
  /// It starts empty, and will choose at most `count` of the candidates in `memory`.
  Ranking(const Question& question, std::size_t count, CoverScratch& memory, const Effort& effort);

  /// Scores a candidate. One that has passed every stage is chosen, and any other waits for its turn.
  void put(const Candidate& candidate);

  /// Takes out the waiting candidate that could score the most. Gives null when the answer is settled, or when the
  /// effort has run out.
  Candidate* takeBest();

  /// By how much the candidate that was last taken may fall, and still be chosen.
  float spare() const;

  /// Counts a candidate that the game's rays rejected, or left without the shot that the query wants.
  void noteFailedRays() { ++failedRays_; }

  /// Whether the effort ran so low that the chosen may not be the best.
  bool wasHurried() const { return hurried_; }

  /// Fills `memory.choices` with the chosen, best first, each with the terms of its score.
  void writeChoices();

 private:
  Rank rankOf(std::uint32_t index) const;
  bool isFull() const { return memory_.chosen.size() == count_; }
  bool isSettled() const;
  void hurry();

  const Question& question_;
  std::size_t count_;
  CoverScratch& memory_;
  const Effort& effort_;
  Rank taken_;
  std::size_t failedRays_ = 0;
  bool hurried_ = false;
};

}  // namespace coverbake::runtime
