#include "import/input.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "import/limits.hpp"
#include "import/text.hpp"

namespace coverbake::importer {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPipeChunkBytes = 65536;

[[noreturn]] void refuseUnreadable(const fs::path& file, std::error_code why) {
  refuse("unreadable-file", file, "cannot be read: " + why.message(), "check the path and its permissions");
}

void checkSize(const fs::path& file, std::uintmax_t bytes, std::size_t maxBytes) {
  if (bytes > maxBytes)
    refuse("past-limit", file, fmt::format("is larger than the limit of {} MiB", maxBytes / kMebibyte),
           "check that it is the right file; a level can be split into several, which bake as one world");
}

}  // namespace

std::string readFile(const fs::path& file, std::size_t maxBytes) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) refuse("missing-file", file, "does not exist", "check the path");
  if (fs::is_directory(status)) refuse("unreadable-file", file, "is a folder, not a file", "name a file inside it");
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

fs::path findSideFile(const fs::path& folder, std::string_view name) {
  std::error_code error;
  fs::path stated = folder / fromUtf8(name);
  if (fs::is_regular_file(stated, error)) return stated;
  const std::string wanted = lowered(toUtf8(stated.filename()));
  for (fs::directory_iterator entry(folder / ".", error), end; entry != end; entry.increment(error))
    if (lowered(toUtf8(entry->path().filename())) == wanted && entry->is_regular_file(error))
      return folder / entry->path().filename();
  return {};
}

void refuse(std::string code, const fs::path& file, std::string_view what, std::string help) {
  throw Failure(Failure::Blame::input, {std::move(code), fmt::format("{} {}", toUtf8(file), what), std::move(help)});
}

void refuseDamaged(const fs::path& file, std::string_view why) {
  refuse("damaged-level", file, fmt::format("is damaged: {}", why), "export it again, or wait until it is fully saved");
}

void checkLimit(const fs::path& file, std::size_t count, std::size_t limit, std::string_view things) {
  if (count > limit)
    refuse("past-limit", file, fmt::format("is past the limit of {} {}", limit, things),
           "export only what characters can stand on or hide behind, such as the collision meshes");
}

void checkScale(const ImportOptions& options) {
  if (options.scale && !(*options.scale > 0 && std::isfinite(*options.scale)))
    throw Failure(Failure::Blame::settings,
                  {"bad-setting", fmt::format("scale must be more than 0, not {}", *options.scale),
                   "it is the metres in one of the level's units: 0.01 for centimetres"});
}

}  // namespace coverbake::importer
