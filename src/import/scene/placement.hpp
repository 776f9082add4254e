// Places a file's nodes in the world.
#pragma once

#include "bake/parallel.hpp"
#include "mesh/instance.hpp"
#include "scene/scene.hpp"

namespace coverbake::importer {

/// Adds an object for each of the source's nodes. A node that has nothing to tell it from its parent joins that.
/// Triangles without area are left out. If the file's front axis turns the level, a note says so.
void placeObjects(const Source& source, const ImportOptions& options, const baker::Workers& workers, Scene& scene,
                  std::vector<std::string>& notes);

/// The triangles that have an area, with just the vertices that they use.
Geometry makeGeometry(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices, bool reversed);

std::shared_ptr<const Instance> makeInstance(std::shared_ptr<const Geometry> geometry, const glm::dmat4& transform);
glm::dmat4 transformOf(const Instance& instance);

/// Which way a mesh's triangles face.
enum class Winding {
  outward,    ///< It is a closed solid.
  insideOut,  ///< It is closed, faces inward, and is too narrow to be a room.
  down,       ///< It is a ceiling, or a floor that is upside down.
  other,
};
Winding windingOf(const Mesh& mesh);

}  // namespace coverbake::importer
