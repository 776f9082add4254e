#include "io/source.hpp"

namespace coverbake::runtime {

Source::Source(const std::filesystem::path& file) {
  const std::u8string name = file.u8string();
  name_.assign(name.begin(), name.end());
  std::error_code error;
  size_ = std::filesystem::file_size(file, error);
  file_.rdbuf()->pubsetbuf(nullptr, 0);  // Each read is of a whole tile, so the stream needs no buffer of its own.
  if (!error) file_.open(file, std::ios::binary);
  if (!file_.is_open()) problem_ = error ? error.message() : "it cannot be opened";
}

std::span<const std::byte> Source::read(std::uint64_t offset, std::uint64_t size) {
  if (offset > size_ || size > size_ - offset) return {};
  const auto count = static_cast<std::size_t>(size);
  if (!file_.is_open() && !reader_.read) return memory_.subspan(static_cast<std::size_t>(offset), count);

  if (buffer_.size() < count) buffer_.resize(count);
  const std::span into = std::span(buffer_).first(count);
  bool whole = false;
  if (reader_.read) {
    whole = count == 0 || reader_.read(offset, into);
  } else {
    file_.clear();
    file_.seekg(static_cast<std::streamoff>(offset));
    whole = file_.read(reinterpret_cast<char*>(into.data()), static_cast<std::streamsize>(count)).good();
  }
  problem_ = whole ? "" : "a read failed";
  return whole ? into : std::span<const std::byte>{};
}

}  // namespace coverbake::runtime
