// The bytes of a file, handed out a piece at a time.
#pragma once

#include <string_view>

#include "core/memory.hpp"
#include "coverbake/stream.hpp"
#include "io/open_file.hpp"

namespace coverbake::runtime {

/// They come from memory, from a file, or from the game's own reader.
class Source {
 public:
  explicit Source(std::span<const std::byte> bytes) : memory_(bytes), size_(bytes.size()) {}
  explicit Source(const std::filesystem::path& file);
  explicit Source(Reader reader) : size_(reader.read ? reader.size : 0), reader_(std::move(reader)) {}

  std::string name() const { return {name_.begin(), name_.end()}; }
  std::uint64_t size() const { return size_; }

  /// Why the file could not be opened, or why the last read failed. It is empty if all is well.
  const std::string& problem() const { return problem_; }

  /// Gives nothing unless all of it is there. The bytes last until the next call.
  std::span<const std::byte> read(std::uint64_t offset, std::uint64_t size);

 private:
  String name_ = "the data";
  std::string problem_;
  std::span<const std::byte> memory_;
  std::uint64_t size_ = 0;
  Reader reader_;
  OpenFile file_;
  Vector<std::byte> buffer_;
};

}  // namespace coverbake::runtime
