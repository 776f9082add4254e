#include "files/output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <fstream>
#include <optional>
#include <random>

#include "coverbake/diagnostic.hpp"
#include "support/platform.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline files {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTemporaryPrefix = ".coverbake-";
constexpr std::string_view kTemporarySuffix = ".tmp";
constexpr std::string_view kStandardOutput = "/dev/stdout";  // Windows has no such file, but a script may name it.
constexpr std::string_view kWindowsDevices = "//./";         // The full name of NUL, or of a pipe, starts so.
constexpr std::chrono::hours kAbandonedAfter{24};            // This exceeds any write, and any clock skew on a farm.
constexpr std::size_t kBlockBytes = 1 << 16;
constexpr int kMaxLinks = 32;

Failure cannotWrite(const fs::path& file, std::string_view why, std::string help = {}) {
  return {Failure::Blame::output,
          {"cannot-write", fmt::format("cannot write {}: {}", toText(file), why), std::move(help)}};
}

/// Follows a symbolic link, so that the link itself survives the rename.
fs::path targetOf(fs::path file) {
  std::error_code error;
  for (int i = 0; i < kMaxLinks && fs::is_symlink(file, error); ++i)
    file = file.parent_path() / fs::read_symlink(file, error);
  return file;
}

fs::path folderOf(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

/// Returns a name that no other process picks, on this machine or another that shares the disk.
std::string uniqueName() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

fs::path temporaryBeside(const fs::path& target) {
  return folderOf(target) / fmt::format("{}{}{}", kTemporaryPrefix, uniqueName(), kTemporarySuffix);
}

/// `shown` is the name that the user gave.
void fill(const fs::path& file, std::string_view content, const fs::path& shown) {
  errno = 0;
  std::ofstream stream(file, std::ios::binary);
  stream.write(content.data(), static_cast<std::streamsize>(content.size()));
  stream.close();
  if (stream) return;
  const int cause = errno != 0 ? errno : EIO;
  throw cannotWrite(shown, std::generic_category().message(cause),
                    cause == ENOSPC || cause == EFBIG ? "free some space, or write to another disk" : "");
}

bool holds(const fs::path& file, std::string_view content) {
  std::error_code error;
  if (fs::file_size(file, error) != content.size()) return false;
  std::ifstream stream(file, std::ios::binary);
  std::string block(kBlockBytes, '\0');
  for (std::size_t at = 0; at < content.size(); at += kBlockBytes) {
    const std::string_view expected = content.substr(at, kBlockBytes);
    if (!stream.read(block.data(), static_cast<std::streamsize>(expected.size())) || !block.starts_with(expected))
      return false;
  }
  return true;
}

/// Deletes what killed processes left in a folder.
void sweep(const fs::path& folder) {
  std::error_code error;
  std::error_code ignored;
  for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
    const std::string name = toText(it->path().filename());
    if (name.starts_with(kTemporaryPrefix) && name.ends_with(kTemporarySuffix) &&
        it->last_write_time(ignored) < fs::file_time_type::clock::now() - kAbandonedAfter)
      fs::remove(it->path(), ignored);
  }
}

/// Says what an existing file is, if it is a level or a config. Every JSON or glTF file that coverbake writes has one
/// of a few fields near its start, which tells it from those.
std::optional<std::string_view> sourceKind(const fs::path& file) {
  constexpr std::array<std::string_view, 6> kLevelExtensions{".obj", ".mtl", ".gltf", ".glb", ".fbx", ".dae"};
  constexpr std::array<std::string_view, 3> kOwnFields{R"("format":"coverbake)", R"("generator":"coverbake")",
                                                       R"("tiles_rebuilt":)"};
  constexpr std::string_view kConfigStarts = "{/\xef\xfe\xff";  // A brace, a comment, or a byte order mark.
  std::string head(kBlockBytes, '\0');
  std::ifstream stream(file, std::ios::binary);
  head.resize(static_cast<std::size_t>(stream.read(head.data(), kBlockBytes).gcount()));
  std::erase_if(head, [](char letter) { return std::string_view(" \t\r\n").find(letter) != std::string_view::npos; });
  const auto holds = [&](std::string_view field) { return head.find(field) != std::string::npos; };
  if (head.empty() || head == "{}" || std::ranges::any_of(kOwnFields, holds)) return std::nullopt;
  if (std::ranges::count(kLevelExtensions, extensionOf(file)) != 0) return "a level";
  if (extensionOf(file).starts_with(".json") && kConfigStarts.find(head[0]) != std::string_view::npos)
    return "a config";
  return std::nullopt;
}

bool sameFile(const fs::path& a, const fs::path& b) {
  std::error_code error;
  return fs::equivalent(a, b, error) || resolvedPath(targetOf(a)) == resolvedPath(targetOf(b));
}

}  // namespace

bool isStream(const fs::path& file) {
  std::error_code error;
  // The shell may have sent standard output to a regular file.
  return fs::is_other(file, error) || file == kStandardOutput ||
         toText(resolvedPath(file)).starts_with(kWindowsDevices);
}

void checkWritable(const fs::path& file) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (status.type() == fs::file_type::none) throw cannotWrite(file, error.message());
  if (fs::is_directory(status)) throw cannotWrite(file, "it is a folder", "name a file in it");
  // A rename could replace a read-only file, but version control locks files this way, so the lock is respected.
  if (fs::exists(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none)
    throw cannotWrite(file, "it is read-only", "check it out, or make it writable");

  const fs::path target = targetOf(file);
  if (!fs::is_directory(folderOf(target), error))
    throw cannotWrite(file, fmt::format("there is no folder {}", toText(folderOf(target))), "create it first");
  sweep(folderOf(target));
  const DeferInterrupt defer;
  const fs::path probe = temporaryBeside(target);
  fill(probe, {}, file);
  fs::remove(probe, error);
}

void checkOutputs(std::span<const fs::path> outputs, std::span<const fs::path> inputs) {
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const fs::path& output = outputs[i];
    if (output.empty() || isStream(output)) continue;
    const auto refuseAmong = [&](std::span<const fs::path> others, std::string_view role) {
      for (const fs::path& other : others)
        if (!other.empty() && sameFile(output, other))
          throw Failure(Failure::Blame::settings,
                        {"output-clash", fmt::format("the output {} is also {}", toText(output), role),
                         "give the output another name"});
    };
    refuseAmong(inputs, "an input, which would be lost");
    refuseAmong(outputs.first(i), "another output");
    checkWritable(output);
    if (const auto kind = sourceKind(output))
      throw Failure(Failure::Blame::settings,
                    {"output-clash",
                     fmt::format("the output {} exists and looks like {}, which would be lost", toText(output), *kind),
                     "give the output another name, or delete that file first"});
  }
}

Outputs::~Outputs() {
  std::error_code ignored;
  for (const Staged& file : staged_) fs::remove(file.temporary, ignored);
}

bool Outputs::add(const fs::path& file, std::string_view content) {
  if (file == kStandardOutput) {
    printResult(content);
    return true;
  }
  if (isStream(file)) {
    fill(file, content, file);
    return true;
  }
  const fs::path target = targetOf(file);
  if (holds(target, content)) return false;
  staged_.push_back({temporaryBeside(target), target});
  fill(staged_.back().temporary, content, file);
  // Without this, a power cut could keep the rename and lose the bytes.
  if (const std::error_code error = syncToDisk(staged_.back().temporary)) throw cannotWrite(file, error.message());
  std::error_code ignored;
  if (const fs::file_status old = fs::status(target, ignored); fs::exists(old))
    fs::permissions(staged_.back().temporary, old.permissions(), ignored);
  return true;
}

bool Outputs::add(const fs::path& file, std::span<const std::byte> content) {
  return add(file, std::string_view(reinterpret_cast<const char*>(content.data()), content.size()));
}

void Outputs::commit() {
  for (const Staged& file : staged_) {
    const std::error_code error = replaceFile(file.target, file.temporary, temporaryBeside(file.target));
    if (error == std::errc::device_or_resource_busy)
      throw cannotWrite(file.target, "another program is holding it", "close it there, and try again");
    if (error) throw cannotWrite(file.target, error.message());
  }
  // If this fails, a power cut can only bring back the old file, whole.
  for (const Staged& file : staged_) syncToDisk(folderOf(file.target));
  staged_.clear();
}

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  path_ = fs::temp_directory_path(error) / ("coverbake-" + uniqueName());
  if (error || !fs::create_directory(path_, error))
    throw cannotWrite(path_, error.message(), "check TMPDIR, or TMP on Windows");
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace coverbake::app::inline files
