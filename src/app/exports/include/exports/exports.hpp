// A baked level in other programs' formats. docs/engines.md describes each.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "coverbake/world.hpp"

namespace coverbake::app::inline exports {

struct Export {
  /// Code that the engine needs to read `content`. It is the same for every level, so its name is fixed.
  struct Companion {
    std::string name;
    std::string content;
  };

  /// A further table of the same level. Its file is named as the output is, with a suffix before the extension.
  struct Table {
    std::string_view suffix;
    std::string content;
  };

  std::string content;
  std::vector<Companion> companions;
  std::vector<Table> tables;
};

/// `extension` is the output's, in lower case. It picks the variant of a format that has two.
using Exporter = Export (*)(const World& world, std::string_view extension);

Export exportCsv(const World& world, std::string_view extension);
Export exportGltf(const World& world, std::string_view extension);    ///< It is binary for ".glb".
Export exportUnreal(const World& world, std::string_view extension);  ///< It is CSV, except for ".json".
Export exportUnity(const World& world, std::string_view extension);
Export exportGodot4(const World& world, std::string_view extension);
Export exportGodot3(const World& world, std::string_view extension);

}  // namespace coverbake::app::inline exports
