// The baker's input: named triangles in world space.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "coverbake/settings.hpp"

namespace coverbake {

struct Instance;  ///< A placed copy of a shared mesh. Only the importer makes one, and only the baker reads it.
struct Guess;     ///< What a mesh was taken for, before any rule. docs/materials.md lists the kinds.

/// What a mesh is for in its level. docs/materials.md says how the importer finds each role.
enum class Role : std::uint8_t {
  object,     ///< It is seen, and it is its own collision.
  visual,     ///< It is seen, and other meshes stop bodies in its place.
  collision,  ///< It stops bodies, and it is never seen.
  hidden,     ///< It is switched off, so the bake leaves it out, as it does the next two.
  coarseLod,  ///< A finer level of detail stands for it.
  decal,      ///< It is a picture on another surface.
  moving,     ///< It belongs to a character or a rigid body, so it is no scenery.
  trigger,    ///< It shows where a trigger is, so it is no scenery either.
};

/// How a material lets light through, where its opacity is below 1.
enum class Transparency : std::uint8_t {
  blended,     ///< It is evenly translucent.
  cutOut,      ///< It has holes, as leaves and chain-link have.
  refracting,  ///< It transmits light, as glass does.
  glowing,     ///< It adds light, as a flame or a light shaft does.
  unread,      ///< A texture decides, and could not be read. So it gives no cover, whatever its opacity.
};

/// The part of an object that has one material. Meshes with the same `object` are one object.
struct Mesh {
  std::string object;
  std::string material;
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;  ///< Three a triangle, anticlockwise as seen from outside.
  std::optional<float> health;         ///< From the level's own properties. A rule overrides it.

  Role role = Role::object;
  std::optional<float> opacity;  ///< The share of light that it stops, from 0 to 1, where the level says so.
  Transparency transparency = Transparency::blended;
  std::vector<std::string> groups;         ///< A rule that matches one of these names reaches the mesh too.
  std::shared_ptr<const Rule> properties;  ///< The object's own properties. They apply before the settings' rules.

  /// `importLevel` sets this for a repeated mesh, which a bake then stores once. It lapses if `vertices` are changed.
  std::shared_ptr<const Instance> instance;

  /// `importLevel` sets this, and a bake sets it for a mesh that has none. Reset it to have a changed mesh judged
  /// again.
  std::shared_ptr<const Guess> guess;
};

struct Level {
  std::vector<Mesh> meshes;
  std::vector<ManualPoint> points;  ///< These come from marker objects. A bake adds them to those of its settings.
  std::vector<Zone> zones;          ///< So do the zones, the seeds and the links.
  std::vector<Vec3> seeds;
  std::vector<Link> links;
};

/// The twelve triangles of a box.
Mesh boxMesh(std::string object, std::string material, const Box& box);

}  // namespace coverbake
