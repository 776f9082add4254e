#include "formats/collada/tidy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "geometry/polygon.hpp"
#include "limits.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

namespace fs = std::filesystem;

/// Assimp's validation fails a whole scene for two lamps of one name, or for an empty animation.
constexpr std::array<std::string_view, 4> kUnwanted{"instance_light", "instance_camera", "library_animations",
                                                    "library_animation_clips"};

template <class Number>
std::vector<Number> numbersIn(pugi::xml_node element) {
  std::istringstream text(element.child_value());
  text.imbue(std::locale::classic());
  return {std::istream_iterator<Number>(text), std::istream_iterator<Number>()};
}

class Tidier {
 public:
  Tidier(const fs::path& file, std::size_t fileBytes) : file_(file), fileBytes_(fileBytes) {}

  void tidy(pugi::xml_node root) {
    index(root, 0);
    for (const pugi::xml_node accessor : accessors_) fitToArray(accessor);
    for (const pugi::xml_node polygons : withHoles_) bridgeHoles(polygons);
    for (const pugi::xml_node scene : root.child("library_visual_scenes").children()) checkUnfolding(scene);
  }

 private:
  /// Removes the unwanted elements, and notes those that need more work.
  void index(pugi::xml_node element, std::size_t depth) {
    checkLimit(file_, depth, kMaxNesting, "levels of nesting");
    const std::string_view name = element.name();
    if (element.attribute("count").as_ullong() > fileBytes_)
      refuseDamaged(file_, fmt::format("{} counts more items than the file could hold", excerpt(name)));
    if (const pugi::xml_attribute id = element.attribute("id")) byUrl_.emplace(fmt::format("#{}", id.value()), element);
    if (name == "accessor") accessors_.push_back(element);
    if (name == "polygons" && !element.child("ph").empty()) withHoles_.push_back(element);
    for (pugi::xml_node child = element.first_child(), next; !child.empty(); child = next) {
      next = child.next_sibling();
      if (std::ranges::count(kUnwanted, child.name()) > 0)
        element.remove_child(child);
      else
        index(child, depth + 1);
    }
  }

  pugi::xml_node target(pugi::xml_node element, const char* attribute) const {
    const auto found = byUrl_.find(element.attribute(attribute).value());
    return found == byUrl_.end() ? pugi::xml_node() : found->second;
  }

  /// Assimp reads as far as an accessor says, even past the end of its array. This cuts the accessor's count to fit.
  void fitToArray(pugi::xml_node accessor) const {
    const pugi::xml_node array = target(accessor, "source");
    if (std::string_view(array.name()) != "float_array") return;
    const auto size = array.attribute("count").as_ullong();
    const auto room = size - std::min(size, accessor.attribute("offset").as_ullong());
    const auto fits = room / std::max(accessor.attribute("stride").as_ullong(), 1ULL);
    if (accessor.attribute("count").as_ullong() > fits) accessor.attribute("count") = fits;
  }

  std::vector<Vec3> positionsOf(pugi::xml_node vertexInput) const {
    const pugi::xml_node source =
        target(target(vertexInput, "source").find_child_by_attribute("semantic", "POSITION"), "source");
    const std::vector<float> values = numbersIn<float>(source.child("float_array"));
    const pugi::xml_node accessor = source.child("technique_common").child("accessor");
    const std::size_t stride = std::max(accessor.attribute("stride").as_uint(), 3U);
    std::vector<Vec3> positions;
    for (std::size_t at = accessor.attribute("offset").as_uint(); at + 3 <= values.size(); at += stride)
      positions.push_back({values[at], values[at + 1], values[at + 2]});
    return positions;
  }

  /// Assimp refuses a polygon with holes, so each becomes one ring. A corner is an index for each of the inputs.
  void bridgeHoles(pugi::xml_node polygons) const {
    std::size_t stride = 1;
    for (const pugi::xml_node input : polygons.children("input"))
      stride = std::max(stride, std::size_t{input.attribute("offset").as_uint()} + 1);
    const pugi::xml_node vertexInput = polygons.find_child_by_attribute("input", "semantic", "VERTEX");
    const std::size_t vertexOffset = vertexInput.attribute("offset").as_uint();
    const std::vector<Vec3> positions = positionsOf(vertexInput);

    for (pugi::xml_node polygon; !(polygon = polygons.child("ph")).empty(); polygons.remove_child(polygon)) {
      std::vector<Vec3> places;
      std::vector<std::string> corners;
      std::vector<std::vector<std::uint32_t>> rings;  // The outline comes first.
      for (const pugi::xml_node list : polygon.children()) {
        const auto indices = numbersIn<std::size_t>(list);
        if (indices.size() < 3 * stride) continue;
        rings.emplace_back();
        for (std::size_t at = 0; at + stride <= indices.size(); at += stride) {
          if (indices[at + vertexOffset] >= positions.size())
            refuseDamaged(file_, "a polygon names a vertex that does not exist");
          rings.back().push_back(static_cast<std::uint32_t>(places.size()));
          places.push_back(positions[indices[at + vertexOffset]]);
          corners.push_back(fmt::format("{} ", fmt::join(std::span(indices).subspan(at, stride), " ")));
        }
      }
      if (rings.empty()) refuseDamaged(file_, "a polygon has holes but no outline");
      checkLimit(file_, places.size(), kMaxPolygonCorners, "corners in one face");
      for (std::size_t hole = 1; hole < rings.size(); ++hole)
        bridgeHole(places, rings[0], rings[hole], std::span(rings).subspan(hole + 1));
      std::string text;
      for (const std::uint32_t corner : rings[0]) text += corners[corner];
      polygons.insert_child_before("p", polygon).text() = text.c_str();
    }
  }

  /// Walks the nodes as Assimp will unfold them, by recursion and with a copy of each instance.
  void checkUnfolding(pugi::xml_node node) {
    if (!open_.insert(node).second) refuseDamaged(file_, "a node is its own ancestor");
    checkLimit(file_, open_.size(), kMaxNesting, "levels of nesting");
    checkLimit(file_, ++nodes_, kMaxNodes, "objects");
    for (const pugi::xml_node child : node.children("node")) checkUnfolding(child);
    for (const pugi::xml_node instance : node.children("instance_node"))
      if (const pugi::xml_node original = target(instance, "url")) checkUnfolding(original);
    open_.erase(node);
  }

  const fs::path& file_;
  std::size_t fileBytes_;
  std::map<std::string, pugi::xml_node, std::less<>> byUrl_;
  std::vector<pugi::xml_node> accessors_, withHoles_;
  std::set<pugi::xml_node> open_;
  std::size_t nodes_ = 0;
};

}  // namespace

std::string tidyCollada(const fs::path& file, std::string text) {
  if (text.find("<COLLADA") == std::string::npos) refuseDamaged(file, "it is not a Collada file");
  const bool isWhole = text.rfind("</COLLADA>") != std::string::npos;
  // Assimp refuses an array that starts with a space, as Godot's do, so text is trimmed.
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer_inplace(
      text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
  if (!parsed)
    refuseDamaged(file, isWhole ? fmt::format("at byte {}: {}", parsed.offset, lowered(parsed.description()))
                                : "it is cut short");
  Tidier(file, text.size()).tidy(document.child("COLLADA"));

  std::ostringstream tidied;
  document.save(tidied, "", pugi::format_raw);
  return std::move(tidied).str();
}

}  // namespace coverbake::importer
