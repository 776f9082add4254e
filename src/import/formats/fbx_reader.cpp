// Reads FBX through Assimp, after a quick pass for what would overflow its stack or its memory.
#include <algorithm>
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

constexpr std::string_view kBinaryMagic = "Kaydara FBX Binary";
constexpr std::size_t kBinaryHeaderBytes = 27;  // The version is the last four.
constexpr std::uint64_t kFirstVersionRead = 7100;
constexpr std::uint64_t kFirstWideVersion = 7500;  // Whose offsets have eight bytes.
constexpr std::uint64_t kRootId = 0;
constexpr std::size_t kIdBytes = 9;  // 'L' and the number.

void checkVersion(const fs::path& file, std::uint64_t version) {
  if (version < kFirstVersionRead)
    refuse("unsupported-format", file, "is in a version of FBX from before 2011", "export it as FBX 2011 or later");
}

/// Each record is its end, its properties' count and size, its name, its properties, and then its children.
NamedTree<std::uint64_t> outlineBinary(const fs::path& file, std::string_view bytes) {
  std::size_t at = 0;
  const auto take = [&](std::uint64_t size) {
    if (size > bytes.size() - at) refuseDamaged(file, "it is cut short");
    return bytes.substr(std::exchange(at, at + size), size);
  };
  const std::uint64_t version = littleEndian(take(kBinaryHeaderBytes).substr(kBinaryHeaderBytes - 4));
  checkVersion(file, version);
  const std::size_t word = version < kFirstWideVersion ? 4 : 8;
  constexpr std::string_view kObjectToObject{"S\2\0\0\0OO", 7};

  NamedTree<std::uint64_t> outline;
  std::vector<std::uint64_t> ends;
  std::size_t unpacked = 0;
  for (;;) {
    while (!ends.empty() && at >= ends.back()) ends.pop_back();
    const std::uint64_t end = littleEndian(take(word));
    const std::uint64_t size = littleEndian(take(2 * word).substr(word));
    const std::string_view name = take(littleEndian(take(1)));
    const std::string_view properties = take(size);
    if (end == 0 && ends.empty()) return outline;
    ends.push_back(end);
    checkLimit(file, ends.size(), kMaxNesting, "levels of nesting");

    const auto id = [&](std::size_t offset) { return littleEndian(properties.substr(offset + 1, kIdBytes - 1)); };
    if (name == "Model" && size >= kIdBytes) outline.addNode(id(0));
    if (name == "C" && properties.starts_with(kObjectToObject) && size >= kObjectToObject.size() + 2 * kIdBytes)
      outline.connect(id(kObjectToObject.size()), id(kObjectToObject.size() + kIdBytes));
    if (properties.find_first_of("dlfi") == 0)  // An array, perhaps compressed, that starts with its length.
      unpacked += littleEndian(properties.substr(1, 4)) * (properties.find_first_of("dl") == 0 ? 8 : 4);
    checkLimit(file, unpacked, kMaxLevelBytes, "bytes of unpacked geometry");
  }
}

/// Takes the next number from `text`.
std::uint64_t takeNumber(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_of("-0123456789"), text.size()));
  std::int64_t number = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return static_cast<std::uint64_t>(number);
}

NamedTree<std::uint64_t> outlineText(const fs::path& file, std::string_view text) {
  if (text.find("FBXHeaderExtension") == std::string_view::npos) refuseDamaged(file, "it is not an FBX file");
  NamedTree<std::uint64_t> outline;
  std::ptrdiff_t depth = 0;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size() - 1);
    std::string_view line = trimmed(std::exchange(text, text.substr(end + 1)).substr(0, end + 1));
    bool quoted = false;
    for (const char c : line) {
      quoted ^= c == '"';
      if (quoted) continue;
      if (c == ';') break;
      depth += (c == '{') - (c == '}');
      if (depth > 0) checkLimit(file, static_cast<std::size_t>(depth), kMaxNesting, "levels of nesting");
    }
    if (line.starts_with("FBXVersion:")) checkVersion(file, takeNumber(line));
    if (line.starts_with("Model:")) outline.addNode(takeNumber(line));
    if (line.starts_with("C:") && line.find("\"OO\"") != std::string_view::npos) {
      const std::uint64_t child = takeNumber(line);
      outline.connect(child, takeNumber(line));
    }
  }
  if (depth != 0) refuseDamaged(file, "it is cut short");
  return outline;
}

}  // namespace

Source readFbx(const fs::path& file, std::string bytes) {
  const bool isBinary = bytes.starts_with(kBinaryMagic);
  if (!isBinary) bytes = decodeText(std::move(bytes));
  (isBinary ? outlineBinary(file, bytes) : outlineText(file, bytes)).check(file, kRootId);
  return readWithAssimp(file, std::move(bytes), AssimpFormat::fbx);
}

}  // namespace coverbake::importer
