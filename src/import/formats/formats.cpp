#include "formats/formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "text/file.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

namespace fs = std::filesystem;

struct Format {
  std::string_view extension;
  void (*read)(std::string, Source&);
};

constexpr std::array<Format, 5> kFormats{
    {{".obj", readObj}, {".gltf", readGltf}, {".glb", readGltf}, {".fbx", readFbx}, {".dae", readCollada}}};

/// Old exporters write names in their machine's code page. From here on, every name is UTF-8.
void makeNamesUtf8(Source& source) {
  std::map<std::string, std::string> originals;
  const auto convert = [&](std::string& name) {
    std::string valid = validUtf8(name);
    if (valid == name) return;
    if (originals.try_emplace(valid, name).first->second != name)
      source.warnOnce("shared-name",
                      fmt::format("has names that are not UTF-8, of which several now read {}", excerpt(valid)),
                      "export it as UTF-8, or rename them; until then, rules and damage take them for one");
    name = std::move(valid);
  };
  for (Source::Node& node : source.nodes) convert(node.name);
  for (Source::Material& material : source.materials) convert(material.name);
  for (Source::Submesh& submesh : source.submeshes) std::ranges::for_each(submesh.groups, convert);
}

}  // namespace

Source readSource(const fs::path& file) {
  const auto format = std::ranges::find(kFormats, lowered(toUtf8(file.extension())), &Format::extension);
  // If the path is missing or is a folder, `readFile` says so, which helps more.
  if (std::error_code error; format == kFormats.end() && fs::exists(file, error) && !fs::is_directory(file, error))
    refuseFile("unsupported-format", file, "is not in a supported format",
               R"(export the level as .obj, .gltf, .glb, .fbx or .dae; a heightmap goes in the config's "heightmaps")");
  std::string bytes = readFile(file);
  if (trimmed(bytes).empty())
    refuseFile("empty-level", file, "is empty", "export it again, or wait until it is fully saved");
  refuseLfsPointer("damaged-level", file, bytes);

  Source source{file};
  format->read(std::move(bytes), source);
  if (source.nodes.empty())
    refuseFile("empty-level", file, "holds no triangles", "export its meshes; lines, points and curves are not solid");
  makeNamesUtf8(source);
  return source;
}

}  // namespace coverbake::importer
