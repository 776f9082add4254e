// Says whether a candidate is hidden and has a shot: from the baked file, or by the game's own rays.
//
// A file of version 2 is asked by lines of sight, which give certain answers. A file of version 1 is asked by its sight
// tables, which give chances.
#pragma once

#include "core/silhouette.hpp"
#include "cover/candidate.hpp"
#include "sight/line_of_sight.hpp"
#include "sight/sight_table.hpp"

namespace coverbake::runtime {

class SightJudge {
 public:
  /// `memory` has the query's threats, obstacles and ruins.
  SightJudge(const WorldData& world, const CoverQuery& query, const CoverScratch& memory, Effort& effort);

  const BodyMetrics& metrics() const { return metrics_; }

  /// While the game's rays are still to come, the file's "no" is worth this much, and otherwise nothing.
  float benefitOfDoubt() const { return benefitOfDoubt_; }

  /// The most that `hidden` can come to. Lines to the two shoulders rule out most of the points that do not hide.
  float glance(const Candidate& candidate);

  /// The chance that no threat sees the body in this stance.
  float hidden(const Candidate& candidate, Stance stance);

  /// The fraction of the body that is hidden, as a weighted mean over the threats.
  float hiddenFraction(const Candidate& candidate);

  /// How much of a body twice as wide would be hidden, which says how much room there is to spare.
  float margin(const Candidate& candidate);

  /// Sets the choice's shot, and all that goes with it.
  void aim(Candidate& candidate);

  /// Whether a threat that took a few steps aside could be shot at.
  bool mayGetShot(const Candidate& candidate);

  /// Whether the candidate would still hide, and have a shot, if the threats took a few steps to either side.
  bool keepsShot(const Candidate& candidate);

  /// Whether a muzzle has a clear line to an eye, past the obstacles too.
  bool canShoot(Vec3 muzzle, Vec3 eye);

  /// From now on, the game's rays answer in place of the file, or the other way round.
  void useGameRays(bool use) { gameRays_ = use && query_.blocked; }

  /// Whether any line has been unknown since this was last called.
  bool takeUnknown() { return std::exchange(unknown_, false); }

  /// The stance in which a body hides behind this point.
  static Stance hidingStance(const Point& point) {
    return point.type == CoverType::prone ? Stance::prone : Stance::crouched;
  }

 private:
  bool usesTables() const { return world_.version == 1 && !gameRays_; }
  SightView tablesOf(const Candidate& candidate) const;
  float hiddenByTables(const Candidate& candidate) const;
  float hiddenByLines(const Candidate& candidate, std::span<const Vec3> samples);
  float fractionHidden(std::span<const Vec3> samples);
  std::array<Vec3, kSilhouetteSamples> samplesOf(const Choice& choice, Stance stance) const;
  bool hasShotAt(const Choice& choice, Vec3 eye);
  std::optional<Vec3> stepAside(const Threat& threat, Vec3 seenFrom, float metres);
  Visibility test(Vec3 from, Vec3 to);
  bool obstructed(Vec3 muzzle, Vec3 eye) const;

  const WorldData& world_;
  const CoverQuery& query_;
  const CoverScratch& memory_;
  Effort& effort_;
  BodyMetrics metrics_;
  LineOfSight sight_;
  float benefitOfDoubt_;
  bool gameRays_ = false, unknown_ = false;
};

}  // namespace coverbake::runtime
