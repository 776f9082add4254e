// An Unreal DataTable, and the header of its row struct. Both come from the same fields, so they cannot disagree.
#include <fmt/core.h>

#include "csv.hpp"
#include "exports/exports.hpp"
#include "files/baked_json.hpp"
#include "record.hpp"

namespace coverbake::app::inline exports {
namespace {

/// Unreal is left-handed, with Z up, in centimetres.
constexpr Frame kUnreal{[](Vec3 v) { return Vec3{v.x, v.z, v.y}; }, 100};

constexpr std::string_view kHeaderStart = R"(// Written by `coverbake export --format unreal`, which replaces any edit.
#pragma once

#include "CoreMinimal.h"
#include "Engine/DataTable.h"
#include "CoverbakePoint.generated.h"

/** A cover point. Its row's name is its id. Lengths are centimetres, and a Health of -1 is indestructible. */
USTRUCT(BlueprintType)
struct FCoverbakePoint : public FTableRowBase
{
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

std::string header() {
  std::string text(kHeaderStart);
  for (const Field& field : withoutOptionals(blankRecord())) {
    if (field.name == "id") continue;
    using Declaration = std::pair<std::string_view, std::string_view>;
    const auto [type, initial] = visitValue(field, Overloaded{
                                                       [](const Words&) {
                                                         return Declaration{"TArray<FString>", ""};
                                                       },
                                                       [](bool) {
                                                         return Declaration{"bool", " = false"};
                                                       },
                                                       [](std::uint32_t) {
                                                         return Declaration{"int32", " = 0"};
                                                       },
                                                       [](float) {
                                                         return Declaration{"float", " = 0.0f"};
                                                       },
                                                       [](Vec3) {
                                                         return Declaration{"FVector", " = FVector::ZeroVector"};
                                                       },
                                                       [](const auto&) {
                                                         return Declaration{"FString", ""};
                                                       },
                                                   });
    text += fmt::format("\n\tUPROPERTY(EditAnywhere, BlueprintReadOnly, Category = \"Cover\")\n\t{} {}{};\n", type,
                        propertyName(field), initial);
  }
  return text + "};\n";
}

std::string vectorText(Vec3 v) { return fmt::format("(X={},Y={},Z={})", decimal(v.x), decimal(v.y), decimal(v.z)); }

std::string arrayText(const Words& words) {
  return words.empty() ? "" : fmt::format("({})", stringLiterals(words, ","));
}

std::string cell(const Field& field) {
  return visitValue(field, Overloaded{
                               [](const std::string& text) { return csvCell(text); },
                               [](const Words& words) { return csvCell(arrayText(words)); },
                               [](bool truth) { return std::string(truth ? "True" : "False"); },
                               [](std::uint32_t number) { return std::to_string(number); },
                               [](float number) { return decimal(number); },
                               [](Vec3 v) { return csvCell(vectorText(v)); },
                               [](std::nullptr_t) { return std::string(); },
                           });
}

std::string asCsv(const World& world) {
  std::string text;
  appendCsvRow(text, withoutOptionals(blankRecord()), propertyName);
  for (const Point* point : listedPoints(world))
    appendCsvRow(text, withoutOptionals(recordOf(world, *point, kUnreal)), cell);
  return text;
}

std::string asJson(const World& world) {
  JsonWriter json;
  json.array(JsonWriter::Layout::lines);
  for (const Point* point : listedPoints(world)) {
    json.object();
    for (const Field& field : withoutOptionals(recordOf(world, *point, kUnreal))) {
      json.key(propertyName(field));
      visitValue(field, Overloaded{[&](Vec3 v) { json.value(vectorText(v)); }, [&](const auto& v) { json.value(v); }});
    }
    json.end();
  }
  return json.end().finish();
}

}  // namespace

Export exportUnreal(const World& world, std::string_view extension) {
  return {extension == ".json" ? asJson(world) : asCsv(world), {{"CoverbakePoint.h", header()}}};
}

}  // namespace coverbake::app::inline exports
