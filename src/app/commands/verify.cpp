// `coverbake verify`: whether the geometry bears out a baked file's points.
#include <fmt/core.h>

#include <array>

#include "bake/inspect.hpp"
#include "command.hpp"
#include "exports/findings.hpp"
#include "files/baked_file.hpp"
#include "files/baked_json.hpp"
#include "files/level_input.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app {
namespace {

struct FalsePoint {
  const Point* point;
  Diagnostic fault;
};

std::string asJson(const World& world, std::size_t checked, const std::vector<FalsePoint>& falsePoints) {
  JsonWriter json;
  json.object(JsonWriter::Layout::lines).field("points", checked).key("false").array(JsonWriter::Layout::lines);
  for (const auto& [point, fault] : falsePoints) {
    json.object().field("code", fault.code).field("message", fault.message).field("help", fault.help);
    writePoint(json.key("point"), world, *point);
    json.end();
  }
  return json.end().end().finish();
}

std::string lastLine(std::size_t checked, std::span<const FalsePoint> wrong) {
  if (wrong.empty()) return fmt::format("{} checked, and none is false\n", counted(checked, "point"));
  // A bake keeps a designer's point however poor it is.
  const bool allByHand = std::ranges::all_of(
      wrong, [](const FalsePoint& each) { return (each.point->tags & (tag::manual | tag::pinned)) != 0; });
  return fmt::format("{} checked, and {} false. {}\n", counted(checked, "point"),
                     wrong.size() == 1 ? "1 is" : withCommas(wrong.size()) + " are",
                     allByHand ? "Move or delete what was placed by hand, and bake again"
                               : "Bake again, or verify with the config and options of the bake");
}

class VerifyCommand : public Command {
 public:
  void declare(Options& options) override {
    options.positional("FILE", file_, "A baked .cover or .json file");
    input_.declareOption(options, "The level as it is now. Repeats").required();
    options.flag("--all", all_, "List every false point, however many");
    options.value("--junit", "FILE.xml", junit_, "Write a JUnit report, with a case for each object");
    options.json(json_);
  }

  Exit run() override {
    const World world = readBaked(file_);
    LoadedLevel loaded = input_.load();
    loaded.files.push_back(file_);
    checkOutputs(std::array{junit_}, loaded.files);
    const baker::Inspector inspector(std::move(loaded.level), loaded.settings);

    const std::vector<const Point*> points = listedPoints(world);
    std::vector<FalsePoint> falsePoints;
    for (const Point* point : points)
      if (auto fault = inspector.check(world, *point)) falsePoints.push_back({point, std::move(*fault)});

    Findings findings;
    findings.addObjects(world);
    for (const auto& [point, fault] : falsePoints)
      findings.add(world, *point, "false", fmt::format("{} [{}]", fault.message, fault.code));
    if (!junit_.empty()) writeOutput(junit_, findings.junit("verify " + toText(file_.filename()), true));
    printResult(json_ ? asJson(world, points.size(), falsePoints)
                      : findings.text(all_) + lastLine(points.size(), falsePoints));
    return falsePoints.empty() ? Exit::done : Exit::no;
  }

 private:
  std::filesystem::path file_, junit_;
  LevelInput input_;
  bool all_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> verifyCommand() { return std::make_unique<VerifyCommand>(); }

}  // namespace coverbake::app
