// Writes schemas/config.schema.json and the tables of docs/config.md from the table of settings, or checks that they
// are current: config_reference write|check PROJECT_FOLDER
#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "config/config_table.hpp"
#include "limits.hpp"

namespace coverbake::importer {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view kTablesMark =
    "<!-- Generated from src/import/config/config_table.hpp by the renew-reference target. -->\n";

/// A value's schema. Its `title` names its type, and its `default` is the value itself where that says something.
struct Schema {
  static Json of(bool value) { return {{"title", "true or false"}, {"type", "boolean"}, {"default", value}}; }
  static Json of(float value) {
    return {{"title", "number"}, {"type", "number"}, {"default", Json::parse(fmt::to_string(value))}};
  }
  static Json of(std::size_t /*value*/) { return {{"title", "whole number"}, {"type", "integer"}, {"minimum", 0}}; }
  static Json of(PointId /*value*/) { return {{"title", "id"}, {"type", "string"}, {"pattern", "^[0-9a-fA-F]{16}$"}}; }

  static Json of(Vec3 /*value*/) {
    return {
        {"title", "[x, y, z]"}, {"type", "array"}, {"items", {{"type", "number"}}}, {"minItems", 3}, {"maxItems", 3}};
  }

  static Json of(std::array<float, 2> /*value*/) {
    return {{"title", "[least, most]"},
            {"type", "array"},
            {"items", {{"type", "number"}}},
            {"minItems", 2},
            {"maxItems", 2}};
  }

  static Json of(const std::filesystem::path& /*value*/) { return {{"title", "path"}, {"type", "string"}}; }
  static Json of(Bases /*value*/) {
    return {
        {"title", "path, or list of paths"}, {"type", {"string", "array", "null"}}, {"items", {{"type", "string"}}}};
  }

  static Json of(const std::string& value) {
    Json schema{{"title", "text"}, {"type", "string"}};
    if (!value.empty()) schema["default"] = value;
    return schema;
  }

  template <class T>
  static Json of(const std::optional<T>& /*value*/) {
    Json schema = of(T{});
    schema.erase("default");
    schema["type"] = Json::array({schema["type"], "null"});
    if (schema.contains("enum")) schema["enum"].push_back(nullptr);
    return schema;
  }

  template <class T>
  static Json of(const std::vector<T>& /*value*/) {
    const Json item = kIsCorrection<T> ? of(std::optional<T>{}) : of(T{});
    return {{"title", "list of " + item.value("title", "objects")}, {"type", "array"}, {"items", item}};
  }

  template <class T>
  static Json of(const ByName<T>& /*value*/) {
    return {{"title", "objects by name"}, {"type", "object"}, {"additionalProperties", of(T{})}};
  }

  template <class T>
  static Json of(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      constexpr auto kWords = wordsFor(T{});
      return {{"title", fmt::format("`{}`", fmt::join(kWords, "`, `"))},
              {"type", "string"},
              {"enum", kWords},
              {"default", kWords[static_cast<std::size_t>(value)]}};
    } else {
      Json schema{{"type", "object"}, {"additionalProperties", false}};
      T object = value;
      fields(object, [&](const char* key, const auto& member, const char* help, Need need = Need::optional) {
        if (need == Need::required) schema["required"].push_back(key);
        (schema["properties"][key] = of(member))["description"] = help;
      });
      return schema;
    }
  }
};

/// The table of an object's keys, and then those of the objects in it. `written` holds the keys that have a table.
std::string tables(const Json& object, std::set<std::string>& written) {
  std::string page = "| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
  std::string sections;
  const Json required = object.value("required", Json::array());
  for (const auto& [key, schema] : object["properties"].items()) {
    std::string initial = schema.contains("default") ? fmt::format("`{}`", schema["default"].dump()) : "";
    if (std::count(required.begin(), required.end(), key) > 0) initial = "required";
    const Json inner = schema.contains("properties")
                           ? schema
                           : schema.value("items", schema.value("additionalProperties", Json::object()));
    const bool hasSection = inner.contains("properties");
    page += fmt::format("| {} | {} | {} | {} |\n",
                        hasSection ? fmt::format("[`{0}`](#{0})", key) : fmt::format("`{}`", key),
                        schema.value("title", "object"), initial, schema.value("description", ""));
    if (hasSection && written.insert(key).second)
      sections += fmt::format("\n### {}\n\n{}", key, tables(inner, written));
  }
  return page + sections;
}

/// False if the file differs and was left so.
bool renew(const std::filesystem::path& file, const std::string& text, bool write) {
  if (write) return static_cast<bool>(std::ofstream(file, std::ios::binary) << text << std::flush);
  if (readFile(file, kMaxConfigBytes) == text) return true;
  fmt::print(stderr, "{} is out of date: run `cmake --build build --target renew-reference`\n", file.string());
  return false;
}

bool renewAll(const std::filesystem::path& project, bool write) {
  Json schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
              {"title", "coverbake config"},
              {"allowComments", true},
              {"allowTrailingCommas", true}};
  schema.update(Schema::of(ConfigFile{}));
  const std::filesystem::path page = project / "docs/config.md";
  const std::string prose = readFile(page, kMaxConfigBytes);
  std::set<std::string> written;
  const bool schemaIsCurrent = renew(project / "schemas/config.schema.json", schema.dump(2) + "\n", write);
  return renew(page,
               fmt::format("{}{}\n{}", prose.substr(0, prose.find(kTablesMark)), kTablesMark, tables(schema, written)),
               write) &&
         schemaIsCurrent;
}

}  // namespace
}  // namespace coverbake::importer

int main(int count, char** words) try {
  if (count != 3) throw std::invalid_argument("usage: config_reference write|check PROJECT_FOLDER");
  return coverbake::importer::renewAll(words[2], std::string_view(words[1]) == "write") ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
