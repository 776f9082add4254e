// One level file as it stands, in its own units and axes: what every reader gives, whatever the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <glm/mat4x4.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "coverbake/diagnostic.hpp"
#include "coverbake/math.hpp"

namespace coverbake::importer {

/// An object's custom properties, as text, by lower-case name.
using Properties = std::map<std::string, std::string, std::less<>>;

struct Source {
  /// Triangles of one material.
  struct Part {
    std::string material;
    std::size_t pool = 0;  ///< Which of `pools` the indices refer to.
    std::vector<std::uint32_t> indices;
    bool doubleSided = false;
  };

  struct Node {
    std::string name;  ///< Empty if the file gives none.
    std::optional<std::size_t> parent;
    glm::dmat4 transform{1};  ///< Into the file's space, parents included.
    std::vector<std::size_t> parts;
    Properties properties;
  };

  std::vector<std::vector<Vec3>> pools;
  std::vector<Part> parts;
  std::vector<Node> nodes;  ///< Parents come before their children.

  double unit = 1;  ///< Metres.
  Vec3 up = kUp;    ///< One of the six axis directions.

  std::map<std::string, Vec3> colours;
  std::vector<std::filesystem::path> sideFiles;
  std::vector<Diagnostic> warnings;
};

// Each reader takes a file's bytes, and its path for messages and side files. They throw a `Failure`.
Source readObj(const std::filesystem::path& file, std::string bytes);
Source readGltf(const std::filesystem::path& file, std::string bytes);
Source readFbx(const std::filesystem::path& file, std::string bytes);
Source readCollada(const std::filesystem::path& file, std::string bytes);

}  // namespace coverbake::importer
