// `coverbake simulate`: plays events on a live level, and tells what its NPCs did.
#include <fmt/core.h>

#include "command.hpp"
#include "core/stopwatch.hpp"
#include "files/baked_file.hpp"
#include "files/level_input.hpp"
#include "recorder.hpp"
#include "simulation/simulation.hpp"
#include "simulation/situation.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "viewer/page.hpp"

namespace coverbake::app {
namespace {

namespace fs = std::filesystem;

struct Played {
  const Event* event;
  std::string outcome;
  double seconds;
};

std::string asJson(const Simulation& simulation, double bakeSeconds, const std::vector<Played>& played) {
  constexpr auto kLines = JsonWriter::Layout::lines;
  JsonWriter json;
  json.object(kLines).field("bake_seconds", bakeSeconds).key("events").array(kLines);
  for (const Played& each : played) {
    json.object().field("event", each.event->source->key).field("seconds", each.seconds);
    json.field("outcome", each.outcome).end();
  }
  json.end().key("npcs").array(kLines);
  for (const Actor& actor : simulation.actors()) {
    const PointId held = simulation.sim().claims.held(actor.id());
    json.object(kLines).field("name", actor.name()).field("position", actor.position());
    json.field("point", held == PointId::none ? std::nullopt : std::optional(toString(held)));
    json.field("dug", actor.dug()).field("trail", actor.trail()).key("log").array(kLines);
    for (const LogEntry& entry : simulation.sim().log)
      if (entry.npc == actor.name())
        json.object()
            .field("time", static_cast<float>(entry.time))
            .field("did", entry.what)
            .field("why", entry.why)
            .end();
    json.end().end();
  }
  return json.end().end().finish();
}

std::string asText(const Simulation& simulation) {
  std::string text;
  for (const LogEntry& entry : simulation.sim().log) {
    text +=
        fmt::format("{:6.1f} s  {}{}\n", entry.time, entry.npc.empty() ? "" : printable(entry.npc) + " ", entry.what);
    if (!entry.why.empty()) text += fmt::format("{:12}{}\n", "", entry.why);
  }
  text += fmt::format("{:6.1f} s  the end, with {}\n", simulation.sim().time,
                      counted(simulation.sim().world().points().size(), "point"));
  for (const Actor& actor : simulation.actors())
    text += fmt::format("{:12}{} is at {}\n", "", printable(actor.name()), toText(actor.position()));
  return text;
}

class SimulateCommand : public Command {
 public:
  void declare(Options& options) override {
    level_.declarePositional(options);
    options.value("--events", "IN.json", events_, "What happens, in order").required();
    options.value("-o,--output", "OUT", outputs_, "The final state: .cover, .json, or .html for the viewer. Repeats");
    options.value("--threat", "X,Y,Z", threats_, "The eye of a threat that is there from the start. Repeats");
    options.value("--threads", "N", threads_, "How many threads bake. Every core by default").atLeast(1);
    options.json(json_);
  }

  Exit run() override {
    for (const fs::path& output : outputs_)
      if (!isPage(output)) checkBakedName(output);
    for (const Vec3 eye : threats_) checkPlace("--threat", eye);
    const JsonInput input(events_, "bad-event",
                          R"({"add_box": {"name": "Car", "center": [5, 0.6, 5], "size": [4, 1.2, 2]}})");
    const std::vector<Event> events = readEvents(input);
    LoadedLevel loaded = level_.load();
    loaded.files.push_back(events_);
    checkOutputs(outputs_, loaded.files);

    Stopwatch watch;
    Simulation simulation(std::exchange(loaded.level, {}), loaded.settings, threads_, threats_);
    const double bakeSeconds = watch.lap();
    printWarnings(simulation.sim().live().report().warnings);
    const auto record = [&] {
      if (std::ranges::any_of(outputs_, isPage)) recorder_.record(simulation);
    };
    simulation.afterTick = record;
    record();
    std::vector<Played> played;
    for (const Event& event : events) {
      try {
        watch.lap();
        std::string outcome = simulation.play(event);
        played.push_back({&event, std::move(outcome), watch.lap()});
        record();
      } catch (const Failure& failure) {
        const Diagnostic& cause = failure.diagnostic();
        throw input.fault(*event.source, fmt::format("{}: {}", event.source->key, cause.message), cause.help);
      }
    }
    write(simulation, std::move(loaded));
    printResult(json_ ? asJson(simulation, bakeSeconds, played) : asText(simulation));
    return Exit::done;
  }

 private:
  static bool isPage(const fs::path& file) { return extensionOf(file) == ".html"; }

  void write(const Simulation& simulation, LoadedLevel source) {
    const SimWorld& sim = simulation.sim();
    viewer::Scene scene{.title = toText(events_.filename()), .world = sim.damagedWorld(), .source = std::move(source)};
    std::move(recorder_).finish(simulation, scene);
    Outputs outputs;
    for (const fs::path& file : outputs_)
      isPage(file) ? outputs.add(file, viewer::offlinePage(scene)) : addBaked(outputs, file, scene.world);
    outputs.commit();
  }

  LevelInput level_;
  fs::path events_;
  std::vector<fs::path> outputs_;
  std::vector<Vec3> threats_;
  Recorder recorder_;
  int threads_ = 0;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> simulateCommand() { return std::make_unique<SimulateCommand>(); }

}  // namespace coverbake::app
