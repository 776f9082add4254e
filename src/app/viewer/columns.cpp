#include "columns.hpp"

#include <algorithm>
#include <bit>

#include "support/text.hpp"

namespace coverbake::app::viewer {
namespace {

template <class T>
void writeArray(JsonWriter& json, std::string_view type, const std::vector<T>& values, std::size_t width) {
  std::string bytes;
  bytes.reserve(values.size() * width);
  for (const T value : values)
    for (std::size_t i = 0; i < width; ++i) bytes += static_cast<char>(std::bit_cast<std::uint32_t>(value) >> 8 * i);
  json.object().key(type).raw('"' + base64(bytes) + '"').end();
}

}  // namespace

void Floats::write(JsonWriter& json) const { writeArray(json, "f32", values_, sizeof(float)); }

void Integers::write(JsonWriter& json) const {
  const std::uint32_t most = values_.empty() ? 0 : std::ranges::max(values_);
  if (most <= UINT8_MAX) return writeArray(json, "u8", values_, 1);
  if (most <= UINT16_MAX) return writeArray(json, "u16", values_, 2);
  writeArray(json, "u32", values_, 4);
}

void Words::add(std::string_view word) {
  auto known = indices_.find(word);
  if (known == indices_.end()) {
    known = indices_.emplace(word, words_.size()).first;
    words_.emplace_back(word);
  }
  picks_.add(known->second);
}

void Words::write(JsonWriter& json) const {
  picks_.write(json.object().field("words", words_).key("picks"));
  json.end();
}

void Table::write(JsonWriter& json) const {
  json.object();
  for (const auto& [name, column] : floats_) column.write(json.key(name));
  for (const auto& [name, column] : integers_) column.write(json.key(name));
  for (const auto& [name, column] : words_) column.write(json.key(name));
  json.end();
}

}  // namespace coverbake::app::viewer
