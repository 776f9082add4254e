#include "files/json_input.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/world_data.hpp"
#include "files/baked_file.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline files {
namespace {

using Kind = JsonInput::Value::Kind;

std::string subject(const JsonInput::Value& value) {
  return value.key.empty() ? "this item" : fmt::format("\"{}\"", value.key);
}

}  // namespace

JsonInput::JsonInput(const std::filesystem::path& file, std::string code, std::string example)
    : name_(toText(file)), code_(std::move(code)), example_(std::move(example)) {
  std::string bytes = readInput(file);
  if (bytes.find_first_not_of(" \t\r\n") == std::string::npos)
    throw Failure(Failure::Blame::input, {code_, name_ + " is empty", fmt::format("write [{}, ...]", example_)});
  try {
    root_ = parseJsonTree(name_, std::move(bytes));
  } catch (const Failure& failure) {
    throw Failure(Failure::Blame::input,
                  {code_, failure.diagnostic().message, fmt::format("it must be JSON: [{}, ...]", example_)});
  }
  if (root_.kind != Kind::array) throw fault(root_, "the file must hold an array");
}

Failure JsonInput::fault(const Value& at, std::string_view what, std::string help) const {
  return {Failure::Blame::settings,
          {code_, fmt::format("{}:{}: {}", name_, at.line, what),
           help.empty() ? fmt::format("write [{}, ...]", example_) : std::move(help)}};
}

const JsonInput::Value* JsonInput::find(const Value& object, std::string_view key) const {
  if (object.kind != Kind::object) throw fault(object, subject(object) + " must be an object");
  const auto found = std::ranges::find(object.items, key, &Value::key);
  return found == object.items.end() ? nullptr : &*found;
}

const JsonInput::Value& JsonInput::need(const Value& object, std::string_view key) const {
  const Value* value = find(object, key);
  if (value == nullptr) throw fault(object, fmt::format("{} needs \"{}\"", subject(object), key));
  return *value;
}

void JsonInput::allowKeys(const Value& object, std::initializer_list<std::string_view> keys) const {
  if (object.kind != Kind::object) throw fault(object, subject(object) + " must be an object");
  const std::vector<std::string> known(keys.begin(), keys.end());
  for (const Value& member : object.items) {
    if (std::ranges::count(known, member.key) != 0) continue;
    const std::string_view near = nearestWord(member.key, known);
    throw fault(member, fmt::format("unknown key \"{}\"", member.key),
                near.empty() ? "the keys here are " + joined(known, ", ") : fmt::format("did you mean \"{}\"?", near));
  }
}

float JsonInput::number(const Value& value, float least, float most) const {
  if (value.kind != Kind::number || value.number < least || value.number > most)
    throw fault(value, fmt::format("{} must be a number from {} to {}", subject(value), least, most));
  return static_cast<float>(value.number);
}

Vec3 JsonInput::vector(const Value& value) const {
  const auto& parts = value.items;
  const auto fits = [](const Value& part) {
    return part.kind == Kind::number && std::abs(part.number) <= kMaxCoordinate;
  };
  if (value.kind != Kind::array || parts.size() != 3 || !std::ranges::all_of(parts, fits))
    throw fault(value, fmt::format("{} must be three numbers, each within {} m", subject(value), kMaxCoordinate));
  return {static_cast<float>(parts[0].number), static_cast<float>(parts[1].number),
          static_cast<float>(parts[2].number)};
}

const std::string& JsonInput::text(const Value& value) const {
  if (value.kind != Kind::string || value.text.empty())
    throw fault(value, subject(value) + " must be some text in quotes");
  return value.text;
}

bool JsonInput::truth(const Value& value) const {
  if (value.kind != Kind::boolean) throw fault(value, subject(value) + " must be true or false");
  return value.text == "true";
}

}  // namespace coverbake::app::inline files
