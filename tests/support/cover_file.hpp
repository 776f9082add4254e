// Tampers with `.cover` files in ways that get past their checksums.
#pragma once

#include <cstring>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/bytes.hpp"
#include "io/file_format.hpp"

namespace coverbake::test {

/// Makes every checksum right, as far as the file's frame can still be followed.
inline void reseal(std::span<std::byte> file) {
  using namespace runtime;
  const auto seal = [](std::span<const std::byte> field, std::span<const std::byte> content) {
    ByteWriter sum;
    sum.put(checksum(content));
    if (field.size() == sum.size()) std::memcpy(const_cast<std::byte*>(field.data()), sum.bytes().data(), sum.size());
  };
  struct Section {
    std::span<const std::byte> sum, content;
  };
  ByteReader in(file);
  in.getBytes(kHeaderBytes - sizeof(std::uint32_t));
  const std::size_t count = in.get<std::uint32_t>();
  ByteReader table(in.getBytes(count * kSectionEntryBytes));
  const auto headSum = in.getBytes(kChecksumBytes);
  if (!in.ok()) return;

  std::vector<Section> sections;
  std::map<std::string, std::span<const std::byte>, std::less<>> contents;
  for (std::size_t i = 0; i < count; ++i) {
    const auto name = table.getBytes(4);
    const auto content = in.getBytes(table.get<std::uint64_t>());
    sections.push_back({table.getBytes(kChecksumBytes), content});
    contents[{reinterpret_cast<const char*>(name.data()), name.size()}] = content;
  }
  for (const auto& [tileSection, indexSection] :
       {std::pair{kTilesSection, kIndexSection}, std::pair{kSightSection, kSightIndexSection}}) {
    ByteReader tiles(contents[std::string(tileSection)]);
    ByteReader index(contents[std::string(indexSection)]);
    for (std::size_t left = index.getCount(1); left > 0; --left) {
      index.getBytes(sizeof(std::uint8_t) + 2 * sizeof(std::int16_t));
      index.getVarint();
      const auto tile = tiles.getBytes(index.getVarint());
      seal(index.getBytes(kChecksumBytes), tile);
    }
  }
  for (const Section& section : sections) seal(section.sum, section.content);
  seal(headSum, file.first(kHeaderBytes + count * kSectionEntryBytes));
}

}  // namespace coverbake::test
