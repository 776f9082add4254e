// A batch: a JSON file of questions, which a command prints again with its answers.
#pragma once

#include <initializer_list>

#include "files/json_input.hpp"
#include "support/json.hpp"

namespace coverbake::app {

/// Writes the members of one question into the open object, but for those that the answer will replace.
void echoMembers(JsonWriter& json, const JsonInput::Value& item, std::initializer_list<std::string_view> answerKeys);

}  // namespace coverbake::app
