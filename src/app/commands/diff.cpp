// `coverbake diff`: what was added, removed and changed between two bakes.
#include <fmt/format.h>

#include <array>

#include "analysis/compare.hpp"
#include "command.hpp"
#include "exports/findings.hpp"
#include "files/baked_file.hpp"
#include "files/baked_json.hpp"
#include "files/level_input.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "viewer/page.hpp"

namespace coverbake::app {
namespace {

/// How many points may differ: a count, or a share of the old file's.
struct Threshold {
  float amount = 0;
  bool percent = false;

  void declare(Options& options, const std::string& kind) {
    const std::string name = "--max-" + kind;
    const auto take = [this, name](std::string_view text) {
      percent = text.ends_with('%');
      parseValue(name, text.substr(0, text.size() - (percent ? 1 : 0)), amount);
      if (amount < 0) throw wrongOption(fmt::format("{} needs 0 or more, not `{}`", name, text));
    };
    options.custom(name, "N|N%", take, fmt::format("Pass with up to this many {} points (0)", kind));
  }

  bool allows(std::size_t count, std::size_t total) const {
    return static_cast<double>(count) * (percent ? 100 : 1) <= static_cast<double>(percent ? total : 1) * amount;
  }
};

std::string describe(const World& before, const World& after, const Change& change) {
  const Point& a = *change.before;
  const Point& b = *change.after;
  std::vector<std::string> parts;
  for (const std::string_view field : change.fields) {
    const auto values = [&](const auto& was, const auto& is) { return fmt::format("{} {} -> {}", field, was, is); };
    const auto number = [&](float Point::*member) {
      return values(fmt::format("{:.2f}", a.*member), fmt::format("{:.2f}", b.*member));
    };
    const auto name = [&](NameId Point::*member) { return values(before.name(a.*member), after.name(b.*member)); };
    const auto part = [&]() -> std::string {
      if (field == "position") return fmt::format("moved {:.2f} m", distance(a.position, b.position));
      if (field == "type") return values(toString(a.type), toString(b.type));
      if (field == "height") return number(&Point::height);
      if (field == "thickness") return number(&Point::thickness);
      if (field == "shelter") return number(&Point::shelter);
      if (field == "width") return number(&Point::width);
      if (field == "protection") return number(&Point::protection);
      if (field == "object") return name(&Point::object);
      if (field == "material") return name(&Point::material);
      if (field == "surface") return name(&Point::surface);
      return std::string(field);
    };
    parts.push_back(part());
  }
  return joined(parts, ", ");
}

Findings findingsOf(const World& before, const World& after, const Comparison& comparison, const LineComparison& lines,
                    const LinkComparison& links) {
  Findings findings;
  findings.addObjects(after);
  for (const Point* point : comparison.removed) findings.add(before, *point, "removed");
  for (const Point* point : comparison.added) findings.add(after, *point, "added");
  for (const Change& change : comparison.changed)
    findings.add(after, *change.after, "changed", describe(before, after, change));
  for (const Line* line : lines.removed) findings.add(before, *line, "removed");
  for (const Line* line : lines.added) findings.add(after, *line, "added");
  for (const LineChange& change : lines.changed)
    findings.add(after, *change.after, "changed", fmt::to_string(fmt::join(change.fields, ", ")));
  for (const auto& [link, body] : links.removed) findings.add(*link, body, "removed");
  for (const auto& [link, body] : links.added) findings.add(*link, body, "added");
  return findings;
}

void writeLines(JsonWriter& json, const World& before, const World& after, const LineComparison& lines) {
  json.object(JsonWriter::Layout::lines).key("added").array(JsonWriter::Layout::lines);
  for (const Line* line : lines.added) writeLine(json, after, *line);
  json.end().key("removed").array(JsonWriter::Layout::lines);
  for (const Line* line : lines.removed) writeLine(json, before, *line);
  json.end().key("changed").array(JsonWriter::Layout::lines);
  for (const LineChange& change : lines.changed) {
    json.object().field("id", toString(change.after->id)).field("fields", change.fields);
    writeLine(json.key("old"), before, *change.before);
    writeLine(json.key("new"), after, *change.after);
    json.end();
  }
  json.end().end();
}

void writeLinks(JsonWriter& json, const LinkComparison& links) {
  json.object(JsonWriter::Layout::lines).key("added").array(JsonWriter::Layout::lines);
  for (const ListedLink& link : links.added) writeLink(json, link);
  json.end().key("removed").array(JsonWriter::Layout::lines);
  for (const ListedLink& link : links.removed) writeLink(json, link);
  json.end().end();
}

std::string asJson(const World& before, const World& after, const Comparison& comparison, const LineComparison& lines,
                   const LinkComparison& links) {
  JsonWriter json;
  json.object(JsonWriter::Layout::lines).key("added").array(JsonWriter::Layout::lines);
  for (const Point* point : comparison.added) writePoint(json, after, *point);
  json.end().key("removed").array(JsonWriter::Layout::lines);
  for (const Point* point : comparison.removed) writePoint(json, before, *point);
  json.end().key("changed").array(JsonWriter::Layout::lines);
  for (const Change& change : comparison.changed) {
    json.object().field("id", toString(change.after->id)).field("object", after.name(change.after->object));
    json.field("position", change.after->position).field("fields", change.fields);
    writePoint(json.key("old"), before, *change.before);
    writePoint(json.key("new"), after, *change.after);
    json.end();
  }
  json.end();
  if (lines.differences() > 0) writeLines(json.key("lines"), before, after, lines);
  if (links.differences() > 0) writeLinks(json.key("links"), links);
  return json.end().finish();
}

viewer::Difference differenceOf(const World& before, const World& after, const Comparison& comparison) {
  viewer::Difference difference{before, comparison.added, comparison.removed};
  for (const Change& change : comparison.changed)
    difference.changed.push_back({change.before, change.after, describe(before, after, change)});
  return difference;
}

class DiffCommand : public Command {
 public:
  void declare(Options& options) override {
    options.positional("OLD", old_, "A baked .cover or .json file");
    options.positional("NEW", new_, "The baked file to compare it with");
    const auto tolerance = [&](const char* name, const char* unit, float& value, std::string_view help) {
      options.value(name, unit, value, fmt::format("{} ({})", help, value)).atLeast(0);
    };
    tolerance("--tolerance", "METRES", tolerances_.metres, "Places and lengths this close are the same");
    tolerance("--angle-tolerance", "DEGREES", tolerances_.degrees, "Facings and arcs this close are the same");
    tolerance("--share-tolerance", "SHARE", tolerances_.share,
              "Openness, shelter, protection and shields this close are the same");
    tolerance("--match", "METRES", tolerances_.match, "Points this close are one that moved, whatever their ids");
    maxAdded_.declare(options, "added");
    maxRemoved_.declare(options, "removed");
    maxChanged_.declare(options, "changed");
    options.flag("--all", all_, "List every difference, however many");
    options.value("--junit", "FILE.xml", junit_, "Write a JUnit report, with a case for each object");
    options.value("--view", "OUT.html", view_, "Write a viewer page that shows the change");
    input_.declareOption(options, "The level to draw in that page. Repeats");
    options.json(json_);
  }

  Exit run() override {
    if (view_.empty() && !input_.levels.empty()) throw wrongOption("--level needs --view", "add --view OUT.html");
    LoadedLevel level = input_.levels.empty() ? LoadedLevel{} : input_.load();
    std::vector<std::filesystem::path> inputs = level.files;
    inputs.insert(inputs.end(), {old_, new_});
    inputs.insert(inputs.end(), input_.configs.begin(), input_.configs.end());
    checkOutputs(std::array{junit_, view_}, inputs);

    const World before = readBaked(old_);
    const World after = readBaked(new_);
    const Comparison comparison = compare(before, after, tolerances_);
    const std::size_t total = before.points().size();
    const LineComparison lines = compareLines(before, after, tolerances_);
    const LinkComparison links = compareLinks(before, after, tolerances_);
    // The thresholds count points. Whoever allows some points to differ expects lines and links to differ too.
    const bool isStrict = maxAdded_.amount + maxRemoved_.amount + maxChanged_.amount == 0;
    const bool passed = (!isStrict || lines.differences() + links.differences() == 0) &&
                        maxAdded_.allows(comparison.added.size(), total) &&
                        maxRemoved_.allows(comparison.removed.size(), total) &&
                        maxChanged_.allows(comparison.changed.size(), total);

    const Findings findings = findingsOf(before, after, comparison, lines, links);
    Outputs outputs;
    if (!junit_.empty()) outputs.add(junit_, findings.junit("diff " + toText(new_.filename()), !passed));
    if (!view_.empty())
      outputs.add(view_, viewer::offlinePage({.title = toText(old_.filename()) + " to " + toText(new_.filename()),
                                              .world = after,
                                              .source = std::move(level),
                                              .difference = differenceOf(before, after, comparison)}));
    outputs.commit();
    printResult(json_ ? asJson(before, after, comparison, lines, links)
                      : findings.text(all_) + lineCounts(lines) + linkCounts(links) + lastLine(comparison, passed));
    return passed ? Exit::done : Exit::no;
  }

 private:
  static std::string lineCounts(const LineComparison& lines) {
    if (lines.differences() == 0) return {};
    return fmt::format("lines: {} added, {} removed, {} changed\n", withCommas(lines.added.size()),
                       withCommas(lines.removed.size()), withCommas(lines.changed.size()));
  }

  static std::string linkCounts(const LinkComparison& links) {
    if (links.differences() == 0) return {};
    return fmt::format("links: {} added, {} removed\n", withCommas(links.added.size()),
                       withCommas(links.removed.size()));
  }

  static std::string lastLine(const Comparison& comparison, bool passed) {
    if (comparison.differences() == 0) return fmt::format("no differences in {}\n", counted(comparison.same, "point"));
    return fmt::format("{} added, {} removed, {} changed, {} the same{}\n", withCommas(comparison.added.size()),
                       withCommas(comparison.removed.size()), withCommas(comparison.changed.size()),
                       withCommas(comparison.same), passed ? ": within the thresholds" : "");
  }

  std::filesystem::path old_, new_, junit_, view_;
  LevelInput input_;
  Tolerances tolerances_;
  Threshold maxAdded_, maxRemoved_, maxChanged_;
  bool all_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> diffCommand() { return std::make_unique<DiffCommand>(); }

}  // namespace coverbake::app
