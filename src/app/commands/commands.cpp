// The table of subcommands.
#include "command.hpp"

namespace coverbake::app {

std::vector<CommandRow> commandTable() {
  return {
      {"bake", "Bake cover points from level files", bakeCommand},
      {"materials", "Say what each material and object is taken for, and why", materialsCommand},
      {"info", "Summarise a baked file", infoCommand},
      {"view", "Write or serve a page that shows a baked file", viewCommand},
      {"explain", "Say why there is, or is no, cover at a place", explainCommand},
      {"correct", "Remove, pin, tag or place points, in a file that later bakes read", correctCommand},
      {"export", "Write a baked file in an engine's format", exportCommand},
      {"diff", "Compare two baked files", diffCommand},
      {"verify", "Test a baked file's points against the geometry", verifyCommand},
      {"query", "Pick cover from a threat", queryCommand},
      {"path", "Find a path on the navmesh", pathCommand},
      {"sight", "Say whether the line between two places is clear", sightCommand},
      {"simulate", "Play events on a live level, with NPCs", simulateCommand},
  };
}

}  // namespace coverbake::app
