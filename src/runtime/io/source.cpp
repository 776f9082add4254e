#include "io/source.hpp"

namespace coverbake::runtime {

Source::Source(const std::filesystem::path& file) {
  const std::u8string name = file.u8string();
  name_.assign(name.begin(), name.end());
  std::error_code error;
  size_ = std::filesystem::file_size(file, error);
  if (!error) file_ = OpenFile(file);
  if (!file_.isOpen()) problem_ = error ? error.message() : "it cannot be opened";
}

std::span<const std::byte> Source::read(std::uint64_t offset, std::uint64_t size) {
  if (offset > size_ || size > size_ - offset) return {};
  const auto count = static_cast<std::size_t>(size);
  if (!file_.isOpen() && !reader_.read) return memory_.subspan(static_cast<std::size_t>(offset), count);

  if (buffer_.size() < count) buffer_.resize(count);
  const std::span into = std::span(buffer_).first(count);
  const bool whole = count == 0 || (reader_.read ? reader_.read(offset, into) : file_.read(offset, into));
  problem_ = whole ? "" : "a read failed";
  return whole ? into : std::span<const std::byte>{};
}

}  // namespace coverbake::runtime
