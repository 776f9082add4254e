#include "text/file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "coverbake/diagnostic.hpp"
#include "text/read_log.hpp"
#include "text/utf8.hpp"

namespace coverbake::inline text {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPipeChunkBytes = 65536;

[[noreturn]] void refuseUnreadable(const fs::path& file, std::error_code why) {
  refuseFile("unreadable-file", file, "cannot be read: " + why.message(), "check the path and its permissions");
}

void checkSize(const fs::path& file, std::uintmax_t bytes, std::size_t maxBytes) {
  if (bytes > maxBytes)
    refuseFile("past-limit", file, fmt::format("is larger than the limit of {} MiB", maxBytes / kMebibyte),
               "check that it is the right file; a level can be split into several, which bake as one world");
}

}  // namespace

std::string readFile(const fs::path& file, std::size_t maxBytes) {
  ReadLog::note(file);
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) refuseFile("missing-file", file, "does not exist", "check the path");
  if (fs::is_directory(status)) refuseFile("unreadable-file", file, "is a folder, not a file", "name a file inside it");
  const std::uintmax_t size = fs::is_regular_file(status) ? fs::file_size(file, error) : 0;
  if (error) refuseUnreadable(file, error);
  checkSize(file, size, maxBytes);

  std::ifstream stream(file, std::ios::binary);
  if (!stream) refuseUnreadable(file, {errno, std::generic_category()});
  // A pipe has no size, and a file that is being saved may have grown, so read until the end is really met.
  std::string bytes;
  for (auto chunk = static_cast<std::size_t>(size) + 1; stream; chunk = kPipeChunkBytes) {
    const std::size_t start = bytes.size();
    bytes.resize(start + chunk);
    stream.read(bytes.data() + start, static_cast<std::streamsize>(chunk));
    bytes.resize(start + static_cast<std::size_t>(stream.gcount()));
    checkSize(file, bytes.size(), maxBytes);
  }
  if (stream.bad()) refuseUnreadable(file, std::make_error_code(std::errc::io_error));
  return bytes;
}

void refuseLfsPointer(std::string code, const fs::path& file, std::string_view bytes) {
  if (isLfsPointer(bytes))
    refuseFile(std::move(code), file, "is a Git LFS pointer, not the file itself", "run `git lfs pull`");
}

void refuseFile(std::string code, const fs::path& file, std::string_view what, std::string help) {
  throw Failure(Failure::Blame::input, {std::move(code), fmt::format("{} {}", toUtf8(file), what), std::move(help)});
}

}  // namespace coverbake::inline text
