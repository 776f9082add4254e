// `coverbake export`: a baked file in another program's format.
#include <fmt/core.h>

#include "command.hpp"
#include "exports/exports.hpp"
#include "files/baked_file.hpp"
#include "files/baked_json.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app {
namespace {

Export exportJson(const World& world, std::string_view /*extension*/) { return {bakedJson(world)}; }

class ExportCommand : public Command {
 public:
  void declare(Options& options) override {
    options.positional("FILE", file_, "A baked .cover or .json file");
    options
        .choice<Exporter>("--format", exporter_,
                          {{"json", exportJson},
                           {"csv", exportCsv},
                           {"gltf", exportGltf},
                           {"unreal", exportUnreal},
                           {"unity", exportUnity},
                           {"godot", exportGodot4},
                           {"godot3", exportGodot3}},
                          "Each is in its engine's axes and units. godot is for Godot 4")
        .required();
    options
        .value("-o,--output", "OUT", output_,
               "The file to write, or -. Further tables, headers and scripts go beside it")
        .required();
    options.json(json_);
  }

  Exit run() override {
    const World world = readBaked(file_);
    const Export exported = exporter_(world, extensionOf(output_));
    if (output_ == "-") {
      printResult(exported.content);
      return Exit::done;
    }
    std::vector<std::filesystem::path> files{output_};
    std::vector<std::string_view> contents{exported.content};
    if (!isStream(output_)) {
      for (const auto& [name, content] : exported.companions) {
        files.push_back(output_.parent_path() / name);
        contents.emplace_back(content);
      }
      for (const auto& [suffix, content] : exported.tables) {
        files.push_back((output_.parent_path() / output_.stem()).concat(suffix).concat(output_.extension().native()));
        contents.emplace_back(content);
      }
    }
    checkOutputs(files, {&file_, 1});

    Outputs outputs;
    for (std::size_t i = 0; i < files.size(); ++i) outputs.add(files[i], contents[i]);
    outputs.commit();

    std::vector<std::string> names;
    names.reserve(files.size());
    for (const std::filesystem::path& file : files) names.push_back(toText(file));
    const std::size_t points = world.points().size();
    if (json_)
      printResult(JsonWriter().object().field("points", points).field("files", names).end().finish());
    else
      printNote(fmt::format("exported {} to {}", counted(points, "point"), joined(names, ", ")));
    return Exit::done;
  }

 private:
  std::filesystem::path file_, output_;
  Exporter exporter_ = nullptr;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> exportCommand() { return std::make_unique<ExportCommand>(); }

}  // namespace coverbake::app
