// CSV as RFC 4180 has it: a row for each point or vertex of a line, and a column for each number.
#include "csv.hpp"

#include "exports/exports.hpp"
#include "files/baked_json.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline exports {
namespace {

bool isVector(const Field& field) {
  return std::holds_alternative<Vec3>(field.value) || std::holds_alternative<std::optional<Vec3>>(field.value);
}

std::string heading(const Field& field) {
  if (!isVector(field)) return field.name;
  const std::string prefix = field.name == "position" ? "" : field.name + '_';
  return prefix + "x," + prefix + "y," + prefix + "z";
}

std::string cells(const Field& field) {
  return visitValue(field, Overloaded{
                               [](const std::string& text) { return csvCell(text); },
                               [](const Words& words) { return csvCell(joined(words, "|")); },
                               [](const Numbers&) { return std::string(); },  // See `vertexRecordOf`.
                               [](const Vectors&) { return std::string(); },
                               [](float number) { return decimal(number); },
                               [](Vec3 v) { return decimal(v.x) + ',' + decimal(v.y) + ',' + decimal(v.z); },
                               [](std::integral auto number) { return std::to_string(number); },
                               [&](std::nullptr_t) { return std::string(isVector(field) ? ",," : ""); },
                           });
}

/// A cell holds one number, so a line takes a row for each vertex, in place of its lists.
Record vertexRecordOf(Record line, std::size_t vertex, Vec3 position, float height) {
  std::erase_if(line, [](const Field& field) { return field.name == "vertices" || field.name == "heights"; });
  line.insert(line.end(), {{"vertex", static_cast<std::uint32_t>(vertex)}, {"position", position}, {"height", height}});
  return line;
}

std::string lineTable(const World& world) {
  std::string text;
  appendCsvRow(text, vertexRecordOf(recordOf(world, Line{}), 0, {}, 0), heading);
  for (const Line* line : listedLines(world)) {
    const Record record = recordOf(world, *line);
    for (std::size_t i = 0; i < line->vertices.size(); ++i)
      appendCsvRow(text, vertexRecordOf(record, i, line->vertices[i], line->heights[i]), cells);
  }
  return text;
}

}  // namespace

void appendCsvRow(std::string& out, const Record& record, std::string (*spell)(const Field&)) {
  for (const Field& field : record) out += spell(field) + (&field == &record.back() ? "\r\n" : ",");
}

std::string csvCell(std::string_view text) {
  constexpr std::string_view kFormulaStarts = "=+-@\t\r\n";
  const std::size_t first = text.find_first_not_of(' ');
  std::string cell =
      first != std::string_view::npos && kFormulaStarts.find(text[first]) != std::string_view::npos ? "\"'" : "\"";
  for (const char c : text) {
    // Gnumeric takes a file with any other control character for binary.
    if (static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\r' && c != '\n')
      cell += printable({&c, 1});
    else
      cell.append(c == '"' ? 2 : 1, c);
  }
  return cell + '"';
}

Export exportCsv(const World& world, std::string_view /*extension*/) {
  Export csv{.tables = {{"_lines", lineTable(world)}}};
  appendCsvRow(csv.content, recordOf(World(), Point{}), heading);
  for (const Point* point : listedPoints(world)) appendCsvRow(csv.content, recordOf(world, *point), cells);
  return csv;
}

}  // namespace coverbake::app::inline exports
