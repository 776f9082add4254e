// Reads Wavefront OBJ. The statements are read here because both libraries misread them silently. tinyobjloader takes a
// broken number for 0, and Assimp drops a vertex after a byte order mark or an indent.
#include <fmt/format.h>

#include <array>
#include <charconv>
#include <set>
#include <tuple>
#include <utility>

#include "formats/formats.hpp"
#include "formats/obj/lines.hpp"
#include "formats/obj/materials.hpp"
#include "limits.hpp"

namespace coverbake::importer {
namespace {

/// Some exporters write numbers in their user's locale. Blanks divide an OBJ's numbers, so a comma can mean only this.
std::optional<float> parseCoordinate(std::string_view word) {
  if (const std::optional<float> number = parseNumber(word)) return number;
  std::string dotted(word);
  std::ranges::replace(dotted, ',', '.');
  return parseNumber(dotted);
}

class ObjReader {
 public:
  ObjReader(std::string_view text, Source& source)
      : source_(source), file_(source.file), lines_(text), ended_(text.ends_with('\n')) {}

  void read() {
    while (lines_.next()) readStatement(lines_.word());
    if (highest_ > vertices_.size())
      refuseDamaged(file_, fmt::format("line {} uses vertex {}, but there are only {}", highestLine_, highest_,
                                       vertices_.size()));
    // A face may come before its vertices, so polygons are cut up only now.
    for (const Polygon& polygon : polygons_)
      source_.submeshes[polygon.submesh].addPolygon(
          vertices_, std::span(polygonCorners_).subspan(polygon.first, polygon.count), polygon.uvs);
    checkWhole();
    source_.pools.push_back(std::move(vertices_));
  }

 private:
  struct Polygon {
    std::size_t submesh, first, count;
    std::vector<glm::vec2> uvs;
  };

  void readStatement(std::string_view keyword) {
    if (keyword == "v") return readVertex();
    if (keyword == "f") return readFace();
    if (keyword == "vt" && !source_.images.empty()) return readUv();
    if (keyword == "vt" || keyword == "vn" || keyword.empty()) return;
    if (keyword == "l" || keyword == "p") return readCorners();
    if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
      const auto name = lines_.name();
      (keyword == "o" ? object_ : keyword == "g" ? group_ : material_) = name;
      if (material_.empty()) material_ = kDefaultMaterial;  // Blender writes an empty slot so.
      return submesh_.reset();
    }
    if (keyword == "mtllib") return readLibraries();
    if (keyword == "surf")
      return source_.warnOnce("unread-surfaces", "has curved surfaces, which are left out", "export polygons");

    const std::string lower = lowered(keyword);
    if (lower != keyword) return readStatement(lower);
    // Exporters add statements of their own. What is not even a word is a broken line, perhaps a vertex.
    if (lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", 1) != std::string::npos || lower[0] < 'a' ||
        lower[0] > 'z')
      if (!lower.starts_with("//") && lower != "curv2") refuseLine("is not an OBJ statement");
  }

  void readVertex() {
    std::array<float, 3> xyz{};
    for (float& coordinate : xyz) {
      const std::optional<float> number = parseCoordinate(lines_.word());
      if (!number) refuseLine("needs three finite numbers");
      coordinate = *number;
    }
    vertices_.push_back({xyz[0], xyz[1], xyz[2]});
  }

  void readUv() {
    const float u = parseCoordinate(lines_.word()).value_or(0);
    uvs_.emplace_back(u, 1 - parseCoordinate(lines_.word()).value_or(0));
  }

  /// `text` is what follows the first slash of a corner.
  void readCornerUv(std::string_view text) {
    std::int32_t written = 0;
    std::from_chars(text.data(), text.data() + text.size(), written);
    const std::int64_t index = written < 0 ? std::ssize(uvs_) + written : std::int64_t{written} - 1;
    if (index >= 0 && index < std::ssize(uvs_)) cornerUvs_.push_back(uvs_[static_cast<std::size_t>(index)]);
  }

  void readCorners() {
    corners_.clear();
    cornerUvs_.clear();
    verticesAtLastUse_ = vertices_.size();
    for (std::string_view word = lines_.word(); !word.empty(); word = lines_.word()) {
      const char* end = word.data() + word.size();
      std::int32_t written = 0;
      const char* stop = std::from_chars(word.data() + (word[0] == '+'), end, written).ptr;
      const std::int64_t index = written < 0 ? std::ssize(vertices_) + written + 1 : written;
      if (index < 1 || (stop != end && *stop != '/')) refuseLine("names a vertex that does not exist");
      if (std::cmp_greater(index, highest_)) {
        highest_ = static_cast<std::size_t>(index);
        highestLine_ = lines_.number();
      }
      corners_.push_back(static_cast<std::uint32_t>(index - 1));
      if (stop != end && !uvs_.empty()) readCornerUv({stop + 1, end});
    }
  }

  void readFace() {
    readCorners();
    if (corners_.size() < 3) {
      if (lines_.isLast() && !ended_) refuseLine("is cut short");
      return;  // Some exporters write loose edges as faces.
    }
    checkLimit(file_, triangles_ += corners_.size() - 2, kMaxTriangles, "triangles");
    if (!submesh_) submesh_ = findSubmesh();
    const bool isMapped = source_.materials[source_.submeshes[*submesh_].material].map.has_value();
    if (!isMapped || cornerUvs_.size() != corners_.size()) cornerUvs_.clear();
    if (corners_.size() == 3 && !isMapped) {
      for (const std::uint32_t corner : corners_) source_.submeshes[*submesh_].indices.push_back(corner);
      return;
    }
    checkLimit(file_, corners_.size(), kMaxPolygonCorners, "corners in one face");
    polygons_.push_back({*submesh_, polygonCorners_.size(), corners_.size(), cornerUvs_});
    polygonCorners_.insert(polygonCorners_.end(), corners_.begin(), corners_.end());
  }

  /// The submesh for the current object, groups and material. Groups stand in for objects in a file that has none.
  std::size_t findSubmesh() {
    const std::string& name = object_.empty() ? group_ : object_;
    const auto [node, isNewNode] = nodes_.try_emplace(name, source_.nodes.size());
    if (isNewNode) source_.nodes.push_back({name});
    const auto [submesh, isNewSubmesh] =
        submeshes_.try_emplace({node->second, group_, material_}, source_.submeshes.size());
    if (isNewSubmesh) {
      source_.nodes[node->second].submeshes.push_back(submesh->second);
      source_.submeshes.push_back({.material = findMaterial(), .groups = split(group_, " \t")});
      std::erase(source_.submeshes.back().groups, name);
      checkLimit(file_, source_.submeshes.size(), kMaxNodes, "objects");
    }
    return submesh->second;
  }

  std::size_t findMaterial() {
    const auto [material, isNew] = materials_.try_emplace(material_, source_.materials.size());
    if (isNew) source_.materials.push_back({material_});
    return material->second;
  }

  /// The rest of the line is one name with spaces in it, or else several names.
  void readLibraries() {
    std::string whole(lines_.name());
    if (whole.size() > 2 && whole.starts_with('"') && whole.ends_with('"')) whole = whole.substr(1, whole.size() - 2);
    if (whole.empty() || !libraries_.insert(whole).second) return;
    std::vector<std::string> names = split(whole, " \t");
    const auto isMissing = [&](const std::string& name) { return source_.findSideFile(name).empty(); };
    if (!isMissing(whole) || std::ranges::all_of(names, isMissing)) names = {whole};

    const std::size_t first = source_.materials.size();
    for (const std::string& name : names)
      if (!readMaterialLibrary(name, source_))
        source_.warnOnce("missing-mtl", fmt::format("names the material file {}, which is missing", excerpt(name)),
                         "put it beside the level; without it, only their names tell which materials are see-through");
    // A library may follow the faces that use its materials.
    for (std::size_t i = first; i < source_.materials.size(); ++i) {
      const std::size_t known = materials_.try_emplace(source_.materials[i].name, i).first->second;
      if (known != i) source_.materials[known] = source_.materials[i];
    }
  }

  /// OBJ has no end mark. A cut shows only in vertices that no face uses, if there are more than a few loose ones.
  void checkWhole() {
    constexpr std::size_t kVerticesPerLoose = 50;
    std::size_t unused = vertices_.size() - highest_;
    if (!ended_) {
      std::vector<bool> used(vertices_.size());
      for (const Source::Submesh& submesh : source_.submeshes)
        for (const std::uint32_t index : submesh.indices) used[index] = true;
      unused = static_cast<std::size_t>(std::count(used.begin(), used.end(), false));
    }
    const bool endsInVertices = vertices_.size() > verticesAtLastUse_;
    if (unused < 3 || triangles_ == 0 || (!endsInVertices && unused * kVerticesPerLoose < vertices_.size())) return;
    if (!ended_ && endsInVertices)
      refuseDamaged(file_,
                    fmt::format("it is cut short in line {}, before the faces of its last vertices", lines_.number()));
    source_.warnOnce("maybe-truncated",
                     fmt::format("may be cut short: no face uses {} of its {} vertices", unused, vertices_.size()),
                     "export it again; if they are loose vertices, delete them");
  }

  [[noreturn]] void refuseLine(std::string_view why) const {
    refuseDamaged(file_, fmt::format("line {}, {}, {}", lines_.number(), excerpt(trimmed(lines_.line())),
                                     lines_.isLast() && !ended_ && lines_.number() > 1 ? "is cut short" : why));
  }

  Source& source_;
  const std::filesystem::path& file_;
  ObjLines lines_;
  bool ended_;  // The file ends in a line break.

  std::vector<Vec3> vertices_;
  std::vector<glm::vec2> uvs_;
  std::vector<std::uint32_t> corners_;  // These two belong to the current line.
  std::vector<glm::vec2> cornerUvs_;
  std::vector<Polygon> polygons_;
  std::vector<std::uint32_t> polygonCorners_;
  std::size_t triangles_ = 0;
  std::size_t verticesAtLastUse_ = 0;
  std::size_t highest_ = 0, highestLine_ = 0;  // The last vertex in use, counted from 1, and the line that uses it.

  std::string object_, group_, material_{kDefaultMaterial};
  std::optional<std::size_t> submesh_;
  std::map<std::string, std::size_t> nodes_, materials_;
  std::map<std::tuple<std::size_t, std::string, std::string>, std::size_t> submeshes_;
  std::set<std::string> libraries_;
};

}  // namespace

void readObj(std::string bytes, Source& source) {
  std::string text = decodeText(std::move(bytes));
  // ZBrush ends a file with one zero byte. More of them are what a failed write leaves behind.
  if (text.ends_with('\0')) text.pop_back();
  ObjReader(text, source).read();
}

}  // namespace coverbake::importer
