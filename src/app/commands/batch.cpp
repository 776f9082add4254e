#include "batch.hpp"

#include <algorithm>

namespace coverbake::app {
namespace {

using Kind = JsonInput::Value::Kind;

void echo(JsonWriter& json, const JsonInput::Value& value) {
  if (value.kind == Kind::string) {
    json.value(value.text);
  } else if (value.kind == Kind::array || value.kind == Kind::object) {
    value.kind == Kind::array ? json.array() : json.object();
    for (const auto& item : value.items) echo(value.kind == Kind::array ? json : json.key(item.key), item);
    json.end();
  } else {
    json.raw(value.text);
  }
}

}  // namespace

void echoMembers(JsonWriter& json, const JsonInput::Value& item, std::initializer_list<std::string_view> answerKeys) {
  for (const auto& member : item.items)
    if (std::ranges::find(answerKeys, member.key) == answerKeys.end()) echo(json.key(member.key), member);
}

}  // namespace coverbake::app
