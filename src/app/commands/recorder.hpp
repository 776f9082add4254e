// Records a simulation as it is played, for the timeline of its page.
#pragma once

#include <map>

#include "simulation/simulation.hpp"
#include "viewer/scene.hpp"

namespace coverbake::app {

class Recorder {
 public:
  /// Notes where everything is now. Call it at the start, and after each event and each tick.
  void record(const Simulation& simulation);

  /// Gives the scene its timeline, and a level that holds every state of each object.
  void finish(const Simulation& simulation, viewer::Scene& scene) &&;

 private:
  void recordThreats(const SimWorld& sim, float now);
  void recordGeometry(const SimWorld& sim, float now);

  viewer::Timeline timeline_;
  Level level_;
  std::optional<int> revision_;
  int hits_ = 0;
  std::map<NpcId, std::size_t> npcTracks_;
  std::multimap<std::string, std::size_t> threatTracks_;  ///< Those of the threats that are there now, by name.
};

}  // namespace coverbake::app
