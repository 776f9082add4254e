// Unreal DataTables, and the headers of their row structs. Both come from the same fields, so they cannot disagree.
#include <fmt/core.h>

#include "csv.hpp"
#include "exports/exports.hpp"
#include "files/baked_json.hpp"
#include "record.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline exports {
namespace {

/// Unreal is left-handed, with Z up, in centimetres.
constexpr Frame kUnreal{[](Vec3 v) { return Vec3{v.x, v.z, v.y}; }, 100};

constexpr std::string_view kHeaderStart = R"(// Written by `coverbake export --format unreal`, which replaces any edit.
#pragma once

#include "CoreMinimal.h"
#include "Engine/DataTable.h"
#include "{0}.generated.h"

/** {1} */
USTRUCT(BlueprintType)
struct F{0} : public FTableRowBase
{{
	GENERATED_BODY()
)";

/// Respells a name in Unreal's style: `fire_left` is FireLeft, a flag starts with b, and a row's key is Name.
std::string propertyName(const Field& field) {
  if (field.name == "id") return "Name";
  std::string name = std::holds_alternative<bool>(field.value) ? "b" : "";
  char previous = '_';
  for (const char c : field.name) {
    if (c != '_') name += previous == '_' ? static_cast<char>(c - 'a' + 'A') : c;
    previous = c;
  }
  return name;
}

std::string declaration(const Field& field) {
  const auto declare = [name = propertyName(field)](std::string_view type, std::string_view initial = {}) {
    return fmt::format("{} {}{}{};", type, name, initial.empty() ? "" : " = ", initial);
  };
  return visitValue(field, Overloaded{[&](const Words&) { return declare("TArray<FString>"); },
                                      [&](const Numbers&) { return declare("TArray<float>"); },
                                      [&](const Vectors&) { return declare("TArray<FVector>"); },
                                      [&](bool) { return declare("bool", "false"); },
                                      [&](std::uint32_t) { return declare("int32", "0"); },
                                      [&](float) { return declare("float", "0.0f"); },
                                      [&](Vec3) { return declare("FVector", "FVector::ZeroVector"); },
                                      [&](const auto&) { return declare("FString"); }});
}

Export::Companion header(std::string_view type, std::string_view comment, const Record& blank) {
  std::string text = fmt::format(kHeaderStart, type, comment);
  for (const Field& field : withoutOptionals(blank))
    if (field.name != "id")
      text += fmt::format("\n\tUPROPERTY(EditAnywhere, BlueprintReadOnly, Category = \"Cover\")\n\t{}\n",
                          declaration(field));
  return {fmt::format("{}.h", type), text + "};\n"};
}

std::string vectorText(Vec3 v) { return fmt::format("(X={},Y={},Z={})", decimal(v.x), decimal(v.y), decimal(v.z)); }

std::string arrayCell(const std::string& items) { return csvCell(items.empty() ? "" : "(" + items + ")"); }

std::string cell(const Field& field) {
  return visitValue(field, Overloaded{
                               [](const std::string& text) { return csvCell(text); },
                               [](const Words& words) { return arrayCell(spellAll(words, stringLiteral, ",")); },
                               [](const Numbers& list) { return arrayCell(spellAll(list, decimal, ",")); },
                               [](const Vectors& list) { return arrayCell(spellAll(list, vectorText, ",")); },
                               [](bool truth) { return std::string(truth ? "True" : "False"); },
                               [](std::uint32_t number) { return std::to_string(number); },
                               [](float number) { return decimal(number); },
                               [](Vec3 v) { return csvCell(vectorText(v)); },
                               [](std::nullptr_t) { return std::string(); },
                           });
}

void writeRow(JsonWriter& json, const Record& record) {
  const Overloaded write{[&](Vec3 v) { json.value(vectorText(v)); },
                         [&](const Vectors& list) {
                           json.array();
                           for (const Vec3 v : list) json.value(vectorText(v));
                           json.end();
                         },
                         [&](const auto& value) { json.value(value); }};
  json.object();
  for (const Field& field : record) {
    json.key(propertyName(field));
    visitValue(field, write);
  }
  json.end();
}

/// Makes a table with a row for each of some points or lines.
template <class Item, class RecordOf>
std::string table(const std::vector<const Item*>& items, const Record& blank, bool asJson, RecordOf recordOfItem) {
  if (asJson) {
    JsonWriter json;
    json.array(JsonWriter::Layout::lines);
    for (const Item* item : items) writeRow(json, withoutOptionals(recordOfItem(*item)));
    return json.end().finish();
  }
  std::string text;
  appendCsvRow(text, withoutOptionals(blank), propertyName);
  for (const Item* item : items) appendCsvRow(text, withoutOptionals(recordOfItem(*item)), cell);
  return text;
}

}  // namespace

Export exportUnreal(const World& world, std::string_view extension) {
  const bool asJson = extension == ".json";
  const auto inUnreal = [&](const auto& item) { return recordOf(world, item, kUnreal); };
  const Record blankPoint = recordOf(World(), Point{});
  const Record blankLine = recordOf(World(), Line{});
  return {
      table(listedPoints(world), blankPoint, asJson, inUnreal),
      {header("CoverbakePoint",
              "A cover point. Its row's name is its id. Lengths are centimetres, and a Health of -1 is indestructible.",
              blankPoint),
       header("CoverbakeLine", "A cover line, from its character's left to its right. Its row's name is its id.",
              blankLine)},
      {{"_lines", table(listedLines(world), blankLine, asJson, inUnreal)}}};
}

}  // namespace coverbake::app::inline exports
