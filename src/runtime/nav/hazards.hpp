// What makes one metre of ground dearer than another: the threats' sight, and the dangers that the asker starts in.
#pragma once

#include "nav/trail.hpp"
#include "sight/line_of_sight.hpp"
#include "sight/threats.hpp"

namespace coverbake::runtime {

/// What a stretch of a way comes to, in metres.
struct Toll {
  float length = 0;   ///< With what digging and links add.
  float exposed = 0;  ///< In the sight of some threat.
  float sight = 0;    ///< What that exposure costs.
  float danger = 0;   ///< What being inside dangers costs.

  float cost() const { return length + sight + danger; }
};

class Hazards {
 public:
  Hazards(CellMap& cells, Effort& effort) : cells_(cells), effort_(effort) {}

  /// Copies what it is given, so that a search can outlive its query. Of the obstacles, only the boxes hide.
  void begin(const Body& body, float sightCost, std::span<const Threat> threats, const Absentees& absent,
             std::span<const Obstacle> obstacles);
  void addDanger(const Danger& danger) { dangers_.push_back(danger); }

  bool empty() const { return threats_.empty() && dangers_.empty(); }

  /// What a metre costs at a place, on top of the metre itself.
  float surchargeAt(Vec3 feet);

 private:
  friend class TollMeter;

  /// The weight of the heaviest threat that sees a body there, or 0.
  float exposureAt(Vec3 feet);
  float metresInDanger(Vec3 from, Vec3 to) const;

  CellMap& cells_;
  Effort& effort_;
  float bodyHeight_ = 0, sightCost_ = 0;
  Vector<Threat> threats_;
  Vector<Danger> dangers_;
  Vector<NameId> destroyed_, openDoors_;
  Vector<Obstacle> obstacles_;
  std::optional<LineOfSight> sight_;
};

/// Measures the toll of a trail. It stops where the effort runs out, and can go on from there.
class TollMeter {
 public:
  explicit TollMeter(Hazards& hazards) : hazards_(hazards) {}

  /// Sets the metres between two tests of sight.
  void sampleEvery(float metres) { spacing_ = metres; }

  /// The trail must stay as it is until `run` has given true. A toll that passes `enough` is measured no further.
  void begin(std::span<const Waypoint> trail, float enough = kInfinity);

  /// Gives false if the effort ran out.
  bool run();

  /// What has been measured so far.
  const Toll& toll() const { return toll_; }

 private:
  Hazards& hazards_;
  std::span<const Waypoint> trail_;  ///< It starts with the stretch that is being sampled.
  float spacing_ = 1 / 3.0F;
  int sample_ = 0;
  float enough_ = kInfinity;
  Toll toll_;
};

}  // namespace coverbake::runtime
