// Reads the JSON that people write for a command, and says on which line it is wrong.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

#include "coverbake/diagnostic.hpp"
#include "coverbake/math.hpp"
#include "text/json_tree.hpp"

namespace coverbake::app::inline files {

/// A file that holds an array. Every method throws a `Failure` if the value is not what it asks for.
class JsonInput {
 public:
  using Value = JsonTree;

  /// `code` is that of its diagnostics, and `example` shows what one item looks like.
  JsonInput(const std::filesystem::path& file, std::string code, std::string example);

  const std::vector<Value>& items() const { return root_.items; }

  /// Returns null if the object has no such key.
  const Value* find(const Value& object, std::string_view key) const;
  const Value& need(const Value& object, std::string_view key) const;
  void allowKeys(const Value& object, std::initializer_list<std::string_view> keys) const;

  float number(const Value& value, float least, float most) const;
  Vec3 vector(const Value& value) const;
  const std::string& text(const Value& value) const;
  bool truth(const Value& value) const;

  Failure fault(const Value& at, std::string_view what, std::string help = {}) const;

 private:
  std::string name_, code_, example_;
  Value root_;
};

}  // namespace coverbake::app::inline files
