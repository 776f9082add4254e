// `coverbake view`: a baked file as a page, written or served.
#include <fmt/core.h>

#include <array>

#include "command.hpp"
#include "files/baked_file.hpp"
#include "files/watcher.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "viewer/page.hpp"
#include "viewer/server.hpp"

namespace coverbake::app {
namespace {

class ViewCommand : public Command {
 public:
  void declare(Options& options) override {
    options.positional("FILE", file_, "A baked .cover file, or a .json one, which has no navmesh");
    options.value("-o,--output", "OUT.html", output_, "The page to write. It works offline");
    input_.declareOption(options, "The level to draw with it. Repeats");
    options.flag("--no-rejected", noRejected_, "Leave out the rejected candidates, which take a bake of the level");
    serving_.declare(options);
    options.flag("--watch", watch_, "Follow the baked file, the level and the config as they are saved");
    options.json(json_);
  }

  Exit run() override {
    serving_.check();
    if (output_.empty() && !serving_.serve) throw wrongOption("no output is given", "add -o FILE.html, or --serve");
    std::vector<std::filesystem::path> inputs = input_.namedFiles();
    inputs.push_back(file_);
    serving_.addCorrectionsTo(input_);
    checkOutputs(std::array{output_}, inputs);

    if (watch_) {
      const DeferInterrupt untilStopped;
      if (serving_.serve) server_.emplace(serving_, viewer::Server::Rebake::byServer);
      watcher_.add(inputs);
      watcher_.run([this] { viewer::reportingFailure(server_, [this] { publish(); }); });
      return Exit::done;
    }
    publish();
    if (server_) viewer::Server::waitForInterrupt();
    return Exit::done;
  }

 private:
  viewer::Scene load() {
    viewer::Scene scene{.title = toText(file_.filename()), .origin = viewer::Origin{input_}};
    scene.world = serving_.serve ? readCover(file_) : readBaked(file_);
    if (!input_.levels.empty()) {
      scene.source = input_.load();
      scene.rejected = !noRejected_;
    } else {
      Config config = loadConfigs(input_.configs);
      scene.source.settings = std::move(config.settings);
      scene.source.files = std::move(config.files);
    }
    validate(scene.source.settings);
    // The server shows a saved correction by itself, and the baked file does not have it yet.
    std::erase(scene.source.files, input_.corrections);
    watcher_.add(scene.source.files);
    watcher_.add(scene.source.missing);
    checkOutputs(std::array{output_}, scene.source.files);  // Only now are the side files known.
    return scene;
  }

  void publish() {
    viewer::Scene scene = load();
    if (!output_.empty()) write(scene);
    if (!serving_.serve) return;
    if (!server_) server_.emplace(serving_, viewer::Server::Rebake::byServer);
    server_->show(std::move(scene));
  }

  void write(const viewer::Scene& scene) const {
    constexpr double kBytesPerMegabyte = 1e6;
    const std::string page = viewer::offlinePage(scene);
    writeOutput(output_, page);
    const std::size_t points = scene.world.points().size();
    JsonWriter json;
    json.object().field("file", toText(output_)).field("points", points).field("bytes", page.size()).end();
    printResult(json_ ? json.finish()
                      : fmt::format("wrote {}: {}, {:.1f} MB\n", printable(toText(output_)), counted(points, "point"),
                                    static_cast<double>(page.size()) / kBytesPerMegabyte));
  }

  std::filesystem::path file_, output_;
  LevelInput input_;
  viewer::ServeOptions serving_;
  bool noRejected_ = false;
  bool watch_ = false;
  bool json_ = false;
  Watcher watcher_;
  std::optional<viewer::Server> server_;
};

}  // namespace

std::unique_ptr<Command> viewCommand() { return std::make_unique<ViewCommand>(); }

}  // namespace coverbake::app
