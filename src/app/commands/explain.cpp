// `coverbake explain`: the answer first, then the nearest candidates, stage by stage.
#include <fmt/format.h>

#include "analysis/explanation.hpp"
#include "command.hpp"
#include "core/world_data.hpp"
#include "files/baked_json.hpp"
#include "files/level_input.hpp"
#include "support/choices.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app {
namespace {

using baker::RejectReason;

struct Step {
  std::string_view stage, test;
  bool passed;
  std::string_view text;
};

/// The tests that a candidate met, up to the one that it failed.
std::vector<Step> stepsOf(const Attempt& attempt) {
  std::vector<Step> steps;
  for (int index = 0; index <= static_cast<int>(attempt.candidate.reason); ++index) {
    const auto test = static_cast<RejectReason>(index);
    if (test == RejectReason::duplicate || test == RejectReason::none) continue;
    const baker::RejectReasonInfo& info = infoOf(test);
    const bool passed = test != attempt.candidate.reason;
    steps.push_back({info.stage, info.code, passed, passed ? info.passed : attempt.failure});
  }
  return steps;
}

std::string pointLines(const World& world, const Point& point) {
  const auto list = [](const std::vector<std::string_view>& words) {
    return words.empty() ? "none" : printable(fmt::to_string(fmt::join(words, ", ")));
  };
  return fmt::format(
      "  id {} at {}: {:.2f} m of {}, protection {:.2f}\n"
      "  shelter {:.0f}%, width {:.2f} m, hidden from {:.0f} to {:.0f} degrees\n  actions: {}\n  tags: {}\n",
      toString(point.id), toText(point.position), point.height, printable(world.name(point.surface)), point.protection,
      point.shelter * 100, point.width, point.arc[0], point.arc[1], list(actionNames(point)),
      list(tagNames(world, point)));
}

/// With `inFull`, a line for each test. Otherwise the stages that were passed share one.
std::string attemptLines(const World& world, const Attempt& attempt, bool inFull) {
  const baker::TracedCandidate& candidate = attempt.candidate;
  std::string text =
      fmt::format("\ncandidate at {}, {:.2f} m away, facing ", toText(candidate.position), attempt.distance);
  text += candidate.object == NameId::none ? toText(candidate.facing)
                                           : fmt::format("'{}'", printable(world.name(candidate.object)));
  text += attempt.alike == 0 ? "\n" : fmt::format(" (and {} more like it)\n", attempt.alike);

  const std::vector<Step> steps = stepsOf(attempt);
  std::vector<std::string_view> stagesPassed;
  for (const Step& step : steps) {
    if (inFull && step.passed) text += fmt::format("  ok    {:<6} {}\n", step.stage, step.text);
    const bool whole = steps.back().passed || step.stage != steps.back().stage;
    if (whole && (stagesPassed.empty() || stagesPassed.back() != step.stage)) stagesPassed.push_back(step.stage);
  }
  if (!inFull && !stagesPassed.empty()) text += fmt::format("  ok    {}\n", fmt::join(stagesPassed, ", "));
  if (steps.back().passed) return text + fmt::format("  kept  as point {}\n", toString(candidate.point));
  return text + fmt::format("  FAIL  {:<6} {}\n        {:<6} {}\n", steps.back().stage, printable(attempt.failure),
                            "help:", printable(attempt.remedy));
}

std::string asText(const Question& question, const Explanation& why) {
  const World& world = why.world;
  std::string text = fmt::format("{} at {}: {}\n", why.hasCover() ? "cover" : "no cover", toText(question.place),
                                 printable(why.answer));
  if (!why.help.empty()) text += fmt::format("  help: {}\n", printable(why.help));
  if (why.hasCover()) {
    text += pointLines(world, *why.nearest);
  } else {
    if (why.ground && !why.answer.ends_with(why.ground->message))
      text += fmt::format("  the place itself has no navmesh, because {}\n", printable(why.ground->message));
    text += why.nearest == nullptr
                ? "  the level has no cover for this body\n"
                : fmt::format("  the nearest cover is {:.1f} m away, at {}, behind '{}'\n", why.nearestDistance,
                              toText(why.nearest->position), printable(world.name(why.nearest->object)));
  }
  for (const Attempt& attempt : why.attempts) text += attemptLines(world, attempt, &attempt == why.attempts.data());
  return text;
}

std::optional<std::string_view> unlessEmpty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

void writeAttempt(JsonWriter& json, const World& world, const Attempt& attempt) {
  const baker::TracedCandidate& candidate = attempt.candidate;
  const baker::RejectReasonInfo& info = infoOf(candidate.reason);
  json.object().field("position", candidate.position).field("facing", candidate.facing);
  json.field("distance", attempt.distance).field("alike", attempt.alike).field("verdict", info.code);
  json.field("object", unlessEmpty(world.name(candidate.object))).field("help", unlessEmpty(attempt.remedy));
  if (!info.measure.empty())
    json.field("measure", info.measure).field("measured", candidate.measured).field("limit", candidate.limit);
  if (candidate.point != PointId::none) json.field("point", toString(candidate.point));
  json.key("steps").array();
  for (const Step& step : stepsOf(attempt)) {
    json.object().field("stage", step.stage).field("test", step.test).field("passed", step.passed);
    json.field("text", step.text).end();
  }
  json.end().end();
}

std::string asJson(const Question& question, const Body& body, const Explanation& why) {
  JsonWriter json;
  json.object(JsonWriter::Layout::lines).field("at", question.place).field("body", body.name);
  json.field("cover", why.hasCover()).field("reason", why.reason).field("answer", why.answer);
  json.field("help", unlessEmpty(why.help)).field("on_navmesh", why.onNavmesh);
  json.field("no_ground", unlessEmpty(why.ground ? std::string_view(why.ground->message) : "")).key("nearest");
  if (why.nearest != nullptr) {
    writePoint(json.object().field("distance", why.nearestDistance).key("point"), why.world, *why.nearest);
    json.end();
  } else {
    json.value(nullptr);
  }
  json.key("candidates").array(JsonWriter::Layout::lines);
  for (const Attempt& attempt : why.attempts) writeAttempt(json, why.world, attempt);
  return json.end().end().finish();
}

class ExplainCommand : public Command {
 public:
  void declare(Options& options) override {
    options.value("--at", "x,y,z", question_.place, "The place, on the ground or just above it").required();
    input_.declarePositional(options);
    options.value("--body", "NAME", body_, "Whose cover (the first body's)");
    declareMethod(options, method_);
    options.value("--radius", "M", question_.radius, "Trace the candidates this near (2)").positive();
    options.value("--top", "N", question_.top, "Trace at most this many (3)").atLeast(1);
    options.json(json_);
  }

  Exit run() override {
    if (!Bounds{{}, {}}.grown(kMaxCoordinate).contains(question_.place))
      throw wrongOption(fmt::format("--at is more than {} m from the origin, where no level is", kMaxCoordinate));
    LoadedLevel loaded = input_.load();
    Settings& settings = loaded.settings;
    settings.method = method_.value_or(settings.method);
    validate(settings);
    question_.body = bodyNamed(settings.bodies, body_);

    const Explanation why = explain(loaded.level, settings, question_);
    printResult(json_ ? asJson(question_, settings.bodies[question_.body], why) : asText(question_, why));
    return Exit::done;
  }

 private:
  LevelInput input_;
  Question question_;
  std::string body_;
  std::optional<Method> method_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> explainCommand() { return std::make_unique<ExplainCommand>(); }

}  // namespace coverbake::app
