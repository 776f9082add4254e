// Where an FBX model is, by its pivots, its order of rotation and the way in which it inherits scale.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "formats/fbx/objects.hpp"

namespace coverbake::importer {

/// What a model hands down to its children.
struct FbxPose {
  glm::dmat4 transform{1};  ///< It leads into the file's space.
  glm::dmat3 rotation{1};   ///< The product of the rotations of the model and its ancestors.
  glm::dvec3 ownScale{1};
};

FbxPose poseOf(const FbxProperties& model, const FbxPose& parent);

/// The transform that moves a model's geometry, but not its children.
glm::dmat4 geometricTransform(const FbxProperties& model);

}  // namespace coverbake::importer
