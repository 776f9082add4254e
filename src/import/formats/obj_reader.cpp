// Reads Wavefront OBJ. Assimp's reader is several times slower, and silently misreads a byte order mark, an indented
// vertex, faces before any material, and `o` followed by `g`.
#include <fmt/format.h>

#include <array>
#include <charconv>
#include <set>
#include <utility>

#include "formats/obj_lines.hpp"
#include "formats/polygon.hpp"
#include "formats/source.hpp"
#include "import/input.hpp"
#include "import/limits.hpp"

namespace coverbake::importer {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDefaultMaterial = "DefaultMaterial";  // As Assimp calls it, in every format.

/// Reads the colours from one `mtllib`. False if there is no such file.
bool readMaterials(const fs::path& folder, std::string name, Source& source) {
  if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
  std::ranges::replace(name, '\\', '/');
  const fs::path file = findSideFile(folder, name);
  if (file.empty()) return false;
  source.sideFiles.push_back(file);

  const std::string text = decodeText(readFile(file, kMaxLevelBytes));
  std::string material;
  for (ObjLines lines(text); lines.next();) {
    const std::string keyword = lowered(lines.word());
    if (keyword == "newmtl") material = lines.name();
    if (keyword != "kd") continue;
    const float red = parseNumber(lines.word()).value_or(1);
    source.colours[material] = {red, parseNumber(lines.word()).value_or(red), parseNumber(lines.word()).value_or(red)};
  }
  return true;
}

class ObjReader {
 public:
  ObjReader(const fs::path& file, std::string_view text) : file_(file), lines_(text), ended_(text.ends_with('\n')) {}

  Source read() && {
    while (lines_.next()) readStatement(lines_.word());
    if (highest_ > vertices_.size())
      refuseDamaged(file_, fmt::format("line {} uses vertex {}, but there are only {}", highestLine_, highest_,
                                       vertices_.size()));
    // Only now, as a face may come before its vertices.
    const std::uint32_t* corners = polygonCorners_.data();
    for (const auto& [part, count] : polygons_)
      triangulate(vertices_, {std::exchange(corners, corners + count), count}, source_.parts[part].indices);
    checkWhole();
    source_.pools.push_back(std::move(vertices_));
    return std::move(source_);
  }

 private:
  void readStatement(std::string_view keyword) {
    if (keyword == "v") return readVertex();
    if (keyword == "f") return readFace();
    if (keyword == "vt" || keyword == "vn" || keyword.empty()) return;
    if (keyword == "l" || keyword == "p") return readCorners();
    if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
      const auto name = lines_.name();
      // It names no other material, so the one in use stays, as it does in Assimp.
      if (keyword == "usemtl" && name.empty()) return;
      (keyword == "o" ? object_ : keyword == "g" ? group_ : material_) = name;
      return part_.reset();
    }
    if (keyword == "mtllib") return readLibraries();
    if (keyword == "surf")
      return warnOnce("unread-surfaces", "has curved surfaces, which are left out", "export polygons");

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
      const std::optional<float> number = parseNumber(lines_.word());
      if (!number) refuseLine("needs three finite numbers");
      coordinate = *number;
    }
    vertices_.push_back({xyz[0], xyz[1], xyz[2]});
  }

  void readCorners() {
    corners_.clear();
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
    }
  }

  void readFace() {
    readCorners();
    if (corners_.size() < 3) {
      if (lines_.isLast() && !ended_) refuseLine("is cut short");
      return;  // Some exporters write loose edges as faces.
    }
    checkLimit(file_, triangles_ += corners_.size() - 2, kMaxTriangles, "triangles");
    if (!part_) part_ = findPart();
    if (corners_.size() == 3) {
      for (const std::uint32_t corner : corners_) source_.parts[*part_].indices.push_back(corner);
      return;
    }
    checkLimit(file_, corners_.size(), kMaxPolygonCorners, "corners in one face");
    polygons_.emplace_back(*part_, corners_.size());
    polygonCorners_.insert(polygonCorners_.end(), corners_.begin(), corners_.end());
  }

  /// The part for the current object and material. Groups stand in for objects in a file that has none.
  std::size_t findPart() {
    const std::string& name = object_.empty() ? group_ : object_;
    const std::string material = material_.empty() ? std::string(kDefaultMaterial) : material_;
    const auto [node, isNewNode] = nodes_.try_emplace(name, source_.nodes.size());
    if (isNewNode) source_.nodes.push_back({name});
    const auto [part, isNewPart] = parts_.try_emplace({node->second, material}, source_.parts.size());
    if (isNewPart) {
      source_.nodes[node->second].parts.push_back(part->second);
      source_.parts.push_back({material});
      checkLimit(file_, source_.parts.size(), kMaxNodes, "objects");
    }
    return part->second;
  }

  /// The rest of the line is one name with spaces in it, or else several names.
  void readLibraries() {
    const std::string whole(lines_.name());
    if (whole.empty() || !libraries_.insert(whole).second || readMaterials(file_.parent_path(), whole, source_)) return;
    bool found = true;
    for (std::string_view name = lines_.word(); !name.empty(); name = lines_.word())
      found &= readMaterials(file_.parent_path(), std::string(name), source_);
    if (!found)
      warnOnce("missing-mtl", fmt::format("names the material file {}, which is missing", excerpt(whole)),
               "the cover is the same without it, as materials are known by name; only their colours are lost");
  }

  /// OBJ has no end mark. The trace that a cut leaves is more vertices that no face got to use than a few loose ones.
  void checkWhole() {
    constexpr std::size_t kVerticesPerLoose = 50;
    std::size_t unused = vertices_.size() - highest_;
    if (!ended_) {
      std::vector<bool> used(vertices_.size());
      for (const Source::Part& part : source_.parts)
        for (const std::uint32_t index : part.indices) used[index] = true;
      unused = static_cast<std::size_t>(std::count(used.begin(), used.end(), false));
    }
    const bool endsInVertices = vertices_.size() > verticesAtLastUse_;
    if (unused < 3 || triangles_ == 0 || (!endsInVertices && unused * kVerticesPerLoose < vertices_.size())) return;
    if (!ended_ && endsInVertices)
      refuseDamaged(file_,
                    fmt::format("it is cut short in line {}, before the faces of its last vertices", lines_.number()));
    warnOnce("maybe-truncated",
             fmt::format("may be cut short: no face uses {} of its {} vertices", unused, vertices_.size()),
             "export it again; if they are loose vertices, delete them");
  }

  void warnOnce(std::string code, std::string_view what, std::string help) {
    if (std::ranges::count(source_.warnings, code, &Diagnostic::code) == 0)
      source_.warnings.push_back({std::move(code), fmt::format("{} {}", toUtf8(file_), what), std::move(help)});
  }

  [[noreturn]] void refuseLine(std::string_view why) const {
    refuseDamaged(file_, fmt::format("line {}, {}, {}", lines_.number(), excerpt(trimmed(lines_.line())),
                                     lines_.isLast() && !ended_ && lines_.number() > 1 ? "is cut short" : why));
  }

  const fs::path& file_;
  ObjLines lines_;
  bool ended_;  // With a line break.
  Source source_;

  std::vector<Vec3> vertices_;
  std::vector<std::uint32_t> corners_;                         // Of the current line.
  std::vector<std::pair<std::size_t, std::size_t>> polygons_;  // The part and corner count of each.
  std::vector<std::uint32_t> polygonCorners_;
  std::size_t triangles_ = 0;
  std::size_t verticesAtLastUse_ = 0;
  std::size_t highest_ = 0, highestLine_ = 0;  // The last vertex in use, from 1, and where.

  std::string object_, group_, material_;
  std::optional<std::size_t> part_;
  std::map<std::string, std::size_t> nodes_;
  std::map<std::pair<std::size_t, std::string>, std::size_t> parts_;
  std::set<std::string> libraries_;
};

}  // namespace

Source readObj(const fs::path& file, std::string bytes) {
  const std::string text = decodeText(std::move(bytes));
  return ObjReader(file, text).read();
}

}  // namespace coverbake::importer
