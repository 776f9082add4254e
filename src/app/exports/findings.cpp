#include "exports/findings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace coverbake::app::inline exports {
namespace {

constexpr std::string_view kLinesHeading = "(cover lines)";
constexpr std::size_t kMaxLines = 60;
constexpr std::size_t kMaxLinesPerObject = 12;

std::string objectOf(const World& world, const Point& point) {
  const std::string_view name = world.name(point.object);
  return name.empty() ? "(no object)" : printable(name);
}

/// `text` is `printable`, so it has no character that XML forbids.
std::string xml(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '&' || c == '"')
      out += fmt::format("&#{};", static_cast<int>(c));
    else
      out += c;
  }
  return out;
}

}  // namespace

void Findings::addObjects(const World& world) {
  for (const Point* point : world.points()) lines_.try_emplace(objectOf(world, *point));
}

void Findings::add(const World& world, const Point& point, std::string_view label, std::string_view detail) {
  add(objectOf(world, point),
      fmt::format("{:<7} {} {} at {}", label, toString(point.id), toString(point.type), toText(point.position)), world,
      point.body, detail);
}

void Findings::add(const World& world, const Line& line, std::string_view label, std::string_view detail) {
  add(std::string(kLinesHeading),
      fmt::format("{:<7} {} {} from {} to {}", label, toString(line.id), toString(line.type),
                  toText(line.vertices.front()), toText(line.vertices.back())),
      world, line.body, detail);
}

void Findings::add(const Link& link, const Body* body, std::string_view label) {
  lines_["(links)"].push_back(printable(fmt::format("{:<7} {} from {} to {}{}", label, link.kind, toText(link.from),
                                                    toText(link.to), body != nullptr ? " for " + body->name : "")));
}

void Findings::add(const std::string& heading, std::string line, const World& world, std::uint8_t body,
                   std::string_view detail) {
  if (world.bodies().size() > 1) line += " for " + world.bodies()[body].name;
  if (!detail.empty()) line += fmt::format(": {}", detail);
  lines_[heading].push_back(printable(line));
}

std::string Findings::text(bool all) const {
  std::string out;
  std::size_t shown = 0;
  std::size_t hidden = 0;
  for (const auto& [object, lines] : lines_) {
    const std::size_t count = all ? lines.size() : std::min({lines.size(), kMaxLinesPerObject, kMaxLines - shown});
    if (count > 0)
      out += count < lines.size() ? fmt::format("{} ({} of {})\n", object, count, lines.size()) : object + '\n';
    for (std::size_t i = 0; i < count; ++i) out += "  " + lines[i] + '\n';
    shown += count;
    hidden += lines.size() - count;
  }
  return hidden == 0 ? out : out + fmt::format("and {} more, which --all lists\n", withCommas(hidden));
}

std::string Findings::junit(std::string_view suite, bool failed) const {
  const std::string name = xml(printable(suite));
  std::string cases;
  std::size_t failures = 0;
  for (const auto& [object, lines] : lines_) {
    cases += fmt::format(R"(    <testcase classname="{}" name="{}">)", name, xml(object));
    if (!lines.empty() && failed) {
      ++failures;
      cases += fmt::format(R"(<failure message="{}">{}</failure>)",
                           counted(lines.size(), object == kLinesHeading ? "line" : "point"), xml(joined(lines, "\n")));
    } else if (!lines.empty()) {
      cases += fmt::format("<system-out>{}</system-out>", xml(joined(lines, "\n")));
    }
    cases += "</testcase>\n";
  }
  // Many CI systems take a report with no case for a broken one.
  if (cases.empty()) cases = fmt::format("    <testcase classname=\"{}\" name=\"(no points)\"/>\n", name);
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{1}" failures="{2}">
  <testsuite name="{0}" tests="{1}" failures="{2}" errors="0">
{3}  </testsuite>
</testsuites>
)",
                     name, std::max<std::size_t>(lines_.size(), 1), failures, cases);
}

}  // namespace coverbake::app::inline exports
