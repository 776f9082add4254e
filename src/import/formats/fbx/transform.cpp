#include "formats/fbx/transform.hpp"

#include <array>
#include <glm/gtc/matrix_transform.hpp>

namespace coverbake::importer {
namespace {

/// The values of `InheritType`, which says where a parent's scale comes among a child's rotation and scale.
constexpr double kScaleAlongChildAxes = 0;
constexpr double kScaleAlongParentAxes = 1;
constexpr double kScaleIgnored = 2;

/// The axes for each value of `RotationOrder`, in the order in which they turn.
constexpr std::array<std::string_view, 6> kRotationOrders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};

glm::dvec3 offsetOf(const FbxProperties& model, std::string_view name) {
  return model.vector(name).value_or(glm::dvec3(0));
}
glm::dvec3 scaleOf(const FbxProperties& model, std::string_view name) {
  return model.vector(name).value_or(glm::dvec3(1));
}

glm::dmat3 scaling(const glm::dvec3& scale) { return {glm::scale(glm::dmat4(1), scale)}; }

glm::dmat3 rotationOf(const FbxProperties& model, std::string_view name, std::string_view order = kRotationOrders[0]) {
  const glm::dvec3 angles = glm::radians(offsetOf(model, name));
  glm::dmat4 rotation(1);
  for (const char letter : order) {
    const int axis = letter - 'x';
    rotation = glm::rotate(glm::dmat4(1), angles[axis], glm::dmat3(1)[axis]) * rotation;
  }
  return {rotation};
}

/// The order of rotation, and the rotations before and after it, count only while the model's rotation space is active.
glm::dmat3 localRotation(const FbxProperties& model) {
  if (model.number("RotationActive", 1) == 0 || model.number("RotationSpaceForLimitOnly", 0) != 0)
    return rotationOf(model, "Lcl Rotation");
  const double order = model.number("RotationOrder", 0);
  return rotationOf(model, "PreRotation") *
         rotationOf(
             model, "Lcl Rotation",
             kRotationOrders[order > 0 && order < kRotationOrders.size() ? static_cast<std::size_t>(order) : 0]) *
         glm::transpose(rotationOf(model, "PostRotation"));
}

glm::dmat4 moved(const glm::dmat3& linear, const glm::dvec3& origin) {
  glm::dmat4 transform(linear);
  transform[3] = glm::dvec4(origin, 1);
  return transform;
}

}  // namespace

FbxPose poseOf(const FbxProperties& model, const FbxPose& parent) {
  const glm::dmat3 rotation = localRotation(model);
  const glm::dvec3 scale = scaleOf(model, "Lcl Scaling");

  // The model scales about one pivot and turns about another, which both move its origin.
  const glm::dvec3 scalingPivot = offsetOf(model, "ScalingPivot");
  const glm::dvec3 rotationPivot = offsetOf(model, "RotationPivot");
  const glm::dvec3 scaled = offsetOf(model, "ScalingOffset") + scalingPivot - scale * scalingPivot;
  const glm::dvec3 origin = offsetOf(model, "Lcl Translation") + offsetOf(model, "RotationOffset") + rotationPivot +
                            rotation * (scaled - rotationPivot);

  glm::dmat3 inherited = glm::dmat3(parent.transform) * rotation;
  const double inheritance = model.number("InheritType", kScaleAlongParentAxes);
  if (inheritance == kScaleAlongChildAxes || inheritance == kScaleIgnored) {
    const glm::dmat3 parentScale = glm::transpose(parent.rotation) * glm::dmat3(parent.transform);
    inherited = parent.rotation * rotation * parentScale;
    const glm::dvec3 own = parent.ownScale;
    if (inheritance == kScaleIgnored && own.x * own.y * own.z != 0) inherited *= scaling(1.0 / own);
  }
  return {moved(inherited * scaling(scale), parent.transform * glm::dvec4(origin, 1)), parent.rotation * rotation,
          scale};
}

glm::dmat4 geometricTransform(const FbxProperties& model) {
  return moved(rotationOf(model, "GeometricRotation") * scaling(scaleOf(model, "GeometricScaling")),
               offsetOf(model, "GeometricTranslation"));
}

}  // namespace coverbake::importer
