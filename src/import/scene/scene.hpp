// The objects of all of a level's files, placed in the world: in metres, with Y up, and anticlockwise from outside.
#pragma once

#include "coverbake/import.hpp"
#include "formats/source.hpp"
#include "mesh/instance.hpp"

namespace coverbake::importer {

struct PlacedObject {
  std::string name;                   ///< It is its own, or else that of its nearest named ancestor.
  std::optional<std::size_t> parent;  ///< It is always an earlier object.
  std::size_t file = 0;               ///< Which of the scene's files it comes from.
  glm::dmat4 transform{1};            ///< It leads from the object's own space into the world.
  Properties properties;              ///< They are its own, over those of its ancestors.
  Source::Node::Kind kind = Source::Node::Kind::plain;
  bool hidden = false;
  bool isGroup = false;                                     ///< Its file gave it a name, but no mesh.
  std::vector<Mesh> meshes;                                 ///< Each is an instance until the end of the import.
  std::vector<std::shared_ptr<const Diagnostic>> warnings;  ///< They are given only if the bake uses the object.

  Source::Node::Body body = Source::Node::Body::none;  ///< It is its own, or else that of its nearest ancestor.
  bool isBody = false;                                 ///< That body is its own.
  bool isCollider = false;
  std::optional<std::size_t> owner;  ///< A collider stands for this visible object.
  bool hasSmallColliders = false;    ///< Its colliders are extras, so it still stops bodies itself.
  std::optional<bool> collides;      ///< An editor has stated whether its own meshes stop bodies.

  /// The names that conventions may apply to: its own, and each one on an OBJ's line of several groups.
  std::vector<std::string_view> names() const;

  /// The smallest box round its meshes, and a looser one that costs nothing.
  Bounds bounds() const;
  Bounds looseBounds() const;
};

struct Scene {
  struct File {
    std::filesystem::path path;
    glm::dmat4 toWorld{1};
  };

  std::vector<File> files;
  std::vector<PlacedObject> objects;
};

inline Vec3 middle(const Bounds& bounds) { return (bounds.min + bounds.max) / 2; }

/// "kit:UCX_Wall" gives "UCX_Wall". Engines strip a Maya namespace before they read a name.
inline std::string_view withoutNamespace(std::string_view name) { return name.substr(name.rfind(':') + 1); }

/// The object itself or its nearest ancestor, whichever first has a name that someone chose.
std::optional<std::size_t> nearestNamed(const Scene& scene, std::size_t object);

/// Adds the note "<what>: A, B, C and 2 more", unless there are no names.
void note(std::vector<std::string>& notes, std::string_view what, std::vector<std::string> names);

}  // namespace coverbake::importer
