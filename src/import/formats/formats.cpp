#include "formats/formats.hpp"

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
  for (Source::Node& node : source.nodes) node.name = validUtf8(node.name);
  for (Source::Material& material : source.materials) material.name = validUtf8(material.name);
  for (Source::Part& part : source.parts)
    for (std::string& group : part.groups) group = validUtf8(group);
}

}  // namespace

Source readSource(const fs::path& file) {
  const auto* format = std::ranges::find(kFormats, lowered(toUtf8(file.extension())), &Format::extension);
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
