// Reads Collada through Assimp, after a pass over its tags that removes what Assimp would needlessly refuse it for,
// and finds what would overflow Assimp's stack or its memory.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "formats/assimp_reader.hpp"
#include "formats/hierarchy.hpp"
#include "import/input.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"

namespace coverbake::importer {
namespace {

namespace fs = std::filesystem;

/// Assimp's validation fails a whole scene for two lamps of one name, or for an empty animation.
constexpr std::array<std::string_view, 4> kUnwanted{"instance_light", "instance_camera", "library_animations",
                                                    "library_animation_clips"};

/// The length of the tag, comment or declaration that `text` starts with. `npos` if it never ends.
std::size_t markupSize(std::string_view text) {
  for (const auto& [open, close] : {std::pair{"<!--", "-->"}, {"<![CDATA[", "]]>"}})
    if (text.starts_with(open)) return std::min(text.find(close), std::string_view::npos - 3) + 3;
  for (std::size_t at = 0; (at = text.find_first_of("\"'>", at)) != std::string_view::npos; ++at) {
    if (text[at] == '>') return at + 1;
    if ((at = text.find(text[at], at + 1)) == std::string_view::npos) break;
  }
  return std::string_view::npos;
}

std::string_view attribute(std::string_view tag, std::string_view name) {
  for (std::size_t open = 0; (open = tag.find_first_of("\"'")) != std::string_view::npos;) {
    const std::size_t close = tag.find(tag[open], open + 1);
    const std::string_view before = trimmed(tag.substr(0, tag.rfind('=', open)));
    if (before.substr(before.find_last_of(" \t\r\n") + 1) == name) return tag.substr(open + 1, close - open - 1);
    tag.remove_prefix(close + 1);
  }
  return {};
}

/// An attribute that is a whole number. Zero if it is not.
std::size_t number(std::string_view tag, std::string_view name) {
  const std::string_view text = trimmed(attribute(tag, name));
  std::size_t value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

class Tidier {
 public:
  Tidier(const fs::path& file, std::string_view text) : file_(file), text_(text) {}

  std::string tidy() {
    std::string tidied;
    tidied.reserve(text_.size());
    for (std::string_view rest = text_; !rest.empty();) {
      const bool isMarkup = rest.starts_with('<');
      const std::size_t size = isMarkup ? markupSize(rest) : std::min(rest.find('<'), rest.size());
      if (size == std::string_view::npos) refuseDamaged(file_, "it is cut short");
      const std::string_view piece = std::exchange(rest, rest.substr(size)).substr(0, size);
      // Assimp refuses an array that starts with a space, as Godot's do.
      if (!isMarkup && isKeeping()) tidied += trimmed(piece);
      if (isMarkup && follow(piece)) tidied += withinArray(piece);
    }
    if (!open_.empty()) refuseDamaged(file_, "it is cut short");
    tree_.check(file_, {});
    return tidied;
  }

 private:
  struct Element {
    std::string node;  // The innermost one. Empty for the scene.
    bool kept = true;
  };

  bool isKeeping() const { return open_.empty() || open_.back().kept; }

  /// Keeps track of the open elements, and says whether to keep the tag.
  bool follow(std::string_view tag) {
    const bool wasKeeping = isKeeping();
    if (tag[1] == '!' || tag[1] == '?') return wasKeeping;
    if (tag[1] == '/') {
      if (!open_.empty()) open_.pop_back();
      return wasKeeping;
    }
    const std::string_view name = tag.substr(1, tag.find_first_of(" \t\r\n/>") - 1);
    Element element{open_.empty() ? "" : open_.back().node, wasKeeping && std::ranges::count(kUnwanted, name) == 0};
    if (name == "node" || name == "library_nodes") {
      const std::string_view id = attribute(tag, "id");
      std::string node = id.empty() ? fmt::to_string(tag.data() - text_.data()) : fmt::format("#{}", id);
      tree_.addNode(node);
      if (name == "node") tree_.connect(node, element.node);
      element.node = std::move(node);
    }
    if (name == "instance_node") tree_.connect(std::string(attribute(tag, "url")), element.node);
    if (number(tag, "count") > text_.size())
      refuseDamaged(file_, fmt::format("{} counts more items than the file could hold", excerpt(tag)));
    if (!tag.ends_with("/>")) open_.push_back(element);
    checkLimit(file_, open_.size(), kMaxNesting, "levels of nesting");
    return element.kept;
  }

  /// Assimp reads as far as an accessor says, even past the end of its array. This cuts the accessor's count to fit.
  std::string withinArray(std::string_view tag) {
    std::string fitted(tag);
    if (tag.starts_with("<float_array")) arraySizes_[fmt::format("#{}", attribute(tag, "id"))] = number(tag, "count");
    if (!tag.starts_with("<accessor")) return fitted;
    const auto array = arraySizes_.find(std::string(attribute(tag, "source")));
    if (array == arraySizes_.end()) return fitted;
    const std::size_t room = array->second - std::min(array->second, number(tag, "offset"));
    const std::size_t fits = room / std::max<std::size_t>(number(tag, "stride"), 1);
    if (const std::string_view count = attribute(tag, "count"); number(tag, "count") > fits)
      fitted.replace(static_cast<std::size_t>(count.data() - tag.data()), count.size(), fmt::to_string(fits));
    return fitted;
  }

  const fs::path& file_;
  std::string_view text_;
  std::vector<Element> open_;
  NamedTree<std::string> tree_;
  std::map<std::string, std::size_t> arraySizes_;
};

}  // namespace

Source readCollada(const fs::path& file, std::string bytes) {
  bytes = decodeText(std::move(bytes));
  if (bytes.find("<COLLADA") == std::string::npos) refuseDamaged(file, "it is not a Collada file");
  bytes = Tidier(file, bytes).tidy();
  return readWithAssimp(file, std::move(bytes), AssimpFormat::collada);
}

}  // namespace coverbake::importer
