// Long lists of numbers and names in JSON, as compactly as the page can read them at once. See page/data.js.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/json.hpp"

namespace coverbake::app::viewer {

/// A column that is written as `{"f32": BASE64}`, little-endian.
class Floats {
 public:
  void add(float value) { values_.push_back(value); }
  void add(Vec3 v) { values_.insert(values_.end(), {v.x, v.y, v.z}); }
  void write(JsonWriter& json) const;

 private:
  std::vector<float> values_;
};

/// A column that is written as `{"u8": BASE64}`, or "u16" or "u32": the narrowest that holds every value.
class Integers {
 public:
  void add(std::size_t value) { values_.push_back(static_cast<std::uint32_t>(value)); }
  void write(JsonWriter& json) const;

 private:
  std::vector<std::uint32_t> values_;
};

/// A column that is written as `{"words": [each different one], "picks": Integers}`.
class Words {
 public:
  void add(std::string_view word);
  void write(JsonWriter& json) const;

 private:
  std::vector<std::string> words_;
  std::map<std::string, std::size_t, std::less<>> indices_;
  Integers picks_;
};

/// Named columns, each made when it is first asked for. The table is written as a JSON object.
class Table {
 public:
  /// The table keeps `name`, so pass a literal.
  Floats& floats(std::string_view name) { return floats_[name]; }
  Integers& integers(std::string_view name) { return integers_[name]; }
  Words& words(std::string_view name) { return words_[name]; }
  void write(JsonWriter& json) const;

 private:
  std::map<std::string_view, Floats> floats_;
  std::map<std::string_view, Integers> integers_;
  std::map<std::string_view, Words> words_;
};

}  // namespace coverbake::app::viewer
