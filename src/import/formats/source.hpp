// One level file as it stands, in its own units and axes. Every reader gives this, whatever its format.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coverbake/diagnostic.hpp"
#include "coverbake/level.hpp"

namespace coverbake::importer {

/// An object's custom properties, as text, by their lower-case names.
using Properties = std::map<std::string, std::string, std::less<>>;

/// Sets a property if it is one that the importer reads. Levels carry many others.
void setProperty(Properties& properties, std::string_view name, std::string_view value);

/// The name of a missing material in OBJ, FBX and Collada.
inline constexpr std::string_view kDefaultMaterial = "DefaultMaterial";

struct Source {
  /// A texture that decides where a material lets light through.
  struct AlphaMap {
    enum class Channel { red, green, blue, alpha, alphaOrRed };
    enum class Wrap { repeat, clamp, mirror };

    std::size_t image = 0;
    Channel channel = Channel::alphaOrRed;
    float base = 0, gain = 1;    ///< A texel stops `base + gain * value` of the light.
    std::array<Wrap, 2> wrap{};  ///< What lies past the image's edges, across and down.
    glm::mat3 uvTransform{1};    ///< It leads from a submesh's coordinates to the image's.

    /// Sets `uvTransform` from one that a format states with (0, 0) at the image's bottom left corner.
    void setTransformFromBottomLeft(const glm::mat3& transform);
  };

  struct Image {
    std::string name;   ///< The file's path as the level states it, or a name for messages.
    std::string bytes;  ///< They are empty unless the image is inside the level.
  };

  struct Material {
    std::string name;
    std::optional<Vec3> colour;
    bool doubleSided = false;
    std::optional<float> opacity;  ///< It holds where there is no map.
    Transparency transparency = Transparency::blended;
    std::optional<AlphaMap> map;
    std::optional<float> cutoff;  ///< If this is set, a place stops all of the light from here up, and none below.
    std::shared_ptr<const Diagnostic> warning;  ///< It is given only if the bake uses the material.
  };

  /// Triangles of one material.
  struct Submesh {
    std::size_t material = 0;
    std::size_t pool = 0;  ///< The indices refer to this one of `pools`.
    std::vector<std::uint32_t> indices;
    std::vector<glm::vec2> uvs;       ///< There is one for each index, or none. The image's top left corner is (0, 0).
    std::vector<std::string> groups;  ///< OBJ names groups of faces.
    std::vector<float> alphas;        ///< There is one for each index, or none. They scale the opacity.

    /// Cuts a polygon into triangles. `cornerUvs` is empty, or has an entry for each corner.
    void addPolygon(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                    std::span<const glm::vec2> cornerUvs);
  };

  struct Node {
    enum class Kind { plain, physicsShape, triggerShape, lostShape, coarseLod };
    enum class Body { none, fixed, moving, trigger };

    std::string name;  ///< It is empty if the file gives none.
    std::optional<std::size_t> parent;
    glm::dmat4 transform{1};  ///< It leads into the file's space, so it includes those of the parents.
    std::vector<std::size_t> submeshes;
    Properties properties;
    bool hidden = false;      ///< A reader sets this on the children of a hidden node too.
    Kind kind = Kind::plain;  ///< A lost shape is a collider that the file names, but does not describe.
    Body body =
        Body::none;  ///< Whether the node is a physics body. Its descendants belong to it, down to the next one.
  };

  std::filesystem::path file;
  std::vector<std::vector<Vec3>> pools;
  std::vector<Image> images;
  std::vector<Material> materials;
  std::vector<Submesh> submeshes;
  std::vector<Node> nodes;  ///< Parents come before their children.

  double unit = 1;            ///< Metres.
  Vec3 up = kUp;              ///< It is one of the six axis directions.
  std::optional<Vec3> front;  ///< So is this, which becomes +Z.
  bool isLeftHanded = false;

  std::vector<std::filesystem::path> sideFiles, missingFiles;
  std::vector<Diagnostic> warnings;

  /// Adds the warning "<file> <what>", unless there already is one with this code.
  void warnOnce(std::string code, std::string_view what, std::string help);

  /// The file that the level calls `name`, or else one beside the level that has that name in any letter case, as the
  /// artist's machine would find it. The path is empty if there is none.
  std::filesystem::path findSideFile(std::string_view name) const;

  /// Reads that file and lists it in `sideFiles`, or else lists it in `missingFiles`.
  std::optional<std::string> readSideFile(std::string_view name);
};

}  // namespace coverbake::importer
