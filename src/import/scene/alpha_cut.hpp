// Cuts a surface, by its alpha, into what hides and what does not.
#pragma once

#include "formats/image.hpp"
#include "formats/source.hpp"

namespace coverbake::importer {

/// Some surface, how much of it stops light, and how much of it is either a hole or solid.
struct Coverage {
  double area = 0, stopped = 0, crisp = 0;

  float opacity() const { return area > 0 ? static_cast<float>(stopped / area) : 1; }
  void add(const Coverage& other) { *this = {area + other.area, stopped + other.stopped, crisp + other.crisp}; }
};

/// How a file's nodes place one submesh.
struct SubmeshUse {
  glm::mat3 toMetres{0};  ///< It belongs to the largest copy.
  std::size_t copies = 0;
};

struct AlphaCut {
  /// The regions that hide, as three corners for each triangle. There are none if the surface is alike all over.
  std::vector<Vec3> solidCorners;
  Coverage solid;

  /// The submesh's own triangles that are not wholly solid. They are not cut, since bodies meet the whole of a card.
  std::vector<std::uint32_t> restIndices;
  Coverage rest;  ///< It leaves out the regions that hide.
};

/// `texels` are those of the submesh's alpha map, or null if it has only the alpha of its vertices.
AlphaCut cutByAlpha(const Source& source, const Source::Submesh& submesh, const Plane<std::uint8_t>* texels,
                    const SubmeshUse& use);

}  // namespace coverbake::importer
