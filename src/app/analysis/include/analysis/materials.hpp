// What each material of a level is taken for, and which objects are exceptions.
#pragma once

#include <string>
#include <vector>

#include "classify/rules.hpp"

namespace coverbake::app::inline analysis {

/// What some meshes of one material are taken for.
struct Reading {
  std::string material;
  MeshClass taken;
  std::string why;
  std::vector<std::string> objects;  ///< They are sorted. A material's own reading lists none.
};

struct MaterialList {
  std::vector<Reading> materials;   ///< Each says how most of that material's triangles are read.
  std::vector<Reading> exceptions;  ///< These are the objects that are read otherwise than their material.
};

MaterialList listMaterials(const Level& level, const Settings& settings);

}  // namespace coverbake::app::inline analysis
