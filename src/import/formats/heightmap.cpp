// Terrain from the 16-bit heightmaps that Unreal and Unity export.
#include <fmt/core.h>

#include <glm/gtc/matrix_transform.hpp>

#include "formats/bytes.hpp"
#include "formats/formats.hpp"
#include "formats/image.hpp"
#include "limits.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

using Heights = Plane<std::uint16_t>;

constexpr double kMetresPerUnrealUnit = 0.01;
constexpr Vec3 kUnrealDefaultScale{100, 100, 100};
constexpr double kUnrealZeroHeight = 32768;
constexpr double kUnrealStepsPerUnit = 128;
constexpr double kUnityFullHeight = 65535;

Heights readRaw(const Heightmap& heightmap, std::string_view bytes) {
  const std::size_t count = bytes.size() / sizeof(std::uint16_t);
  Heights heights{heightmap.columns.value_or(static_cast<std::size_t>(std::sqrt(static_cast<double>(count))))};
  heights.rows = heightmap.columns ? count / std::max<std::size_t>(heights.columns, 1) : heights.columns;
  if (heights.columns * heights.rows * sizeof(std::uint16_t) != bytes.size())
    refuseFile("bad-heightmap", heightmap.file,
               fmt::format("has {} bytes, which are not {} 16-bit samples", bytes.size(),
                           heightmap.columns ? fmt::format("whole rows of {}", heights.columns) : "a square of"),
               R"(export it with a depth of 16 bits, and set "columns" if it is not square)");
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(std::uint16_t))
    heights.samples.push_back(loadNumber<std::uint16_t>(&bytes[at]));
  return heights;
}

Heights readHeights(const Heightmap& heightmap) {
  const std::string bytes = readFile(heightmap.file);
  refuseLfsPointer("bad-heightmap", heightmap.file, bytes);
  if (lowered(toUtf8(heightmap.file.extension())) != ".png") return readRaw(heightmap, bytes);
  try {
    return decodeHeights(heightmap.file, bytes);
  } catch (const UnreadableImage& fault) {
    refuseFile("bad-heightmap", heightmap.file, fault.why,
               "export it again from the engine, as a PNG of 16 bits; 8 bits would turn every slope into steps");
  }
}

/// The matrix from a column, a sample and a row to metres.
glm::dmat4 placement(const Heightmap& heightmap, const Heights& heights) {
  const Vec3 at = heightmap.position;
  if (heightmap.engine == Heightmap::Engine::unreal) {
    // Unreal has Z up, and its Y is our Z.
    const Vec3 scale = heightmap.scale.value_or(kUnrealDefaultScale);
    const glm::dmat4 moved = glm::translate(glm::dmat4(1), glm::dvec3(at.x, at.z, at.y) * kMetresPerUnrealUnit);
    const glm::dvec3 step = glm::dvec3(scale.x, scale.z / kUnrealStepsPerUnit, scale.y) * kMetresPerUnrealUnit;
    return glm::translate(glm::scale(moved, step), {0, -kUnrealZeroHeight, 0});
  }
  // Unity's X is our -X.
  const Vec3 size = heightmap.size.value_or(Vec3{});
  return glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(-at.x, at.y, at.z)),
                    {-size.x / static_cast<double>(heights.columns - 1), size.y / kUnityFullHeight,
                     size.z / static_cast<double>(heights.rows - 1)});
}

}  // namespace

Source readHeightmap(const Heightmap& heightmap) {
  const Heights heights = readHeights(heightmap);
  if (heights.columns < 2 || heights.rows < 2)
    refuseFile("bad-heightmap", heightmap.file, "has fewer than 2 by 2 samples", "export it again");
  checkLimit(heightmap.file, 2 * (heights.columns - 1) * (heights.rows - 1), kMaxTriangles, "triangles");

  Source source{heightmap.file};
  source.materials.push_back({heightmap.material});
  source.nodes.push_back({heightmap.object, std::nullopt, placement(heightmap, heights), {0}});
  std::vector<Vec3>& vertices = source.pools.emplace_back();
  std::vector<std::uint32_t>& indices = source.submeshes.emplace_back().indices;
  const auto columns = static_cast<std::uint32_t>(heights.columns);
  for (std::uint32_t row = 0; row < heights.rows; ++row)
    for (std::uint32_t column = 0; column < columns; ++column) {
      const std::uint32_t at = row * columns + column;
      vertices.push_back(
          {static_cast<float>(column), static_cast<float>(heights.samples[at]), static_cast<float>(row)});
      // Each cell is cut along the diagonal from its first sample to its last.
      if (row > 0 && column > 0)
        indices.insert(indices.end(), {at - columns - 1, at - 1, at, at - columns - 1, at, at - columns});
    }
  return source;
}

}  // namespace coverbake::importer
