#include "rebake/store.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <fstream>
#include <random>

#include "core/bytes.hpp"
#include "coverbake/diagnostic.hpp"
#include "support/hash.hpp"

namespace coverbake::baker {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kEntry = ".tile";
constexpr std::string_view kTemporary = ".tile-part";
constexpr std::size_t kSealBytes = sizeof(std::uint64_t);
constexpr std::uintmax_t kMostEntryBytes = std::uintmax_t{1} << 28U;

/// Ties the bytes to their key, so that an entry under the wrong name is damaged too.
std::uint64_t sealOf(std::uint64_t key, std::span<const std::byte> bytes) { return Hash(key, checksum(bytes)).value(); }

std::string utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

/// The room that a file or a folder takes on its disk, or 0 if it has gone. Most entries are far smaller than a block.
std::uintmax_t diskBytes(const fs::path& path) {
#ifdef _WIN32
  constexpr std::uintmax_t kClusterBytes = 4096;
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  return error ? 0 : (size + kClusterBytes - 1) / kClusterBytes * kClusterBytes;
#else
  constexpr std::uintmax_t kStatBlockBytes = 512;
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return 0;
  // Some file systems count a new file's blocks only once they have written it.
  return std::max(static_cast<std::uintmax_t>(status.st_blocks) * kStatBlockBytes,
                  static_cast<std::uintmax_t>(status.st_size));
#endif
}

}  // namespace

Store::Store(fs::path folder) : folder_(std::move(folder)) {
  std::random_device random;
  nextTemporary_ = Hash(random(), random()).value();
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error)
    throw Failure(
        Failure::Blame::output,
        {"cache-unwritable", fmt::format("cannot make the cache folder {}: {}", utf8(folder_), error.message()),
         "give --cache a folder that you can write to"});
}

// The build hashes the baker's sources into COVERBAKE_ALGORITHM.
std::uint64_t forThisVersion(std::uint64_t key) {
  static const Hash version(std::string_view(COVERBAKE_ALGORITHM));
  return Hash(version, key).value();
}

fs::path Store::pathOf(std::uint64_t key) const {
  return folder_ / fmt::format("{:016x}{}", forThisVersion(key), kEntry);
}

std::optional<std::vector<std::byte>> Store::read(std::uint64_t key) const {
  const fs::path path = pathOf(key);
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error || size < kSealBytes || size > kMostEntryBytes) return std::nullopt;
  std::vector<std::byte> bytes(size);
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) return std::nullopt;

  const auto seal = ByteReader(std::span(bytes).last(kSealBytes)).get<std::uint64_t>();
  bytes.resize(size - kSealBytes);
  if (seal != sealOf(key, bytes)) return std::nullopt;
  fs::last_write_time(path, fs::file_time_type::clock::now(), error);
  return bytes;
}

void Store::write(std::uint64_t key, std::span<const std::byte> bytes) {
  const fs::path temporary = folder_ / fmt::format("{:016x}{}", nextTemporary_++, kTemporary);
  ByteWriter seal;
  seal.put(sealOf(key, bytes));
  std::ofstream file(temporary, std::ios::binary);
  for (const auto part : {bytes, seal.bytes()})
    file.write(reinterpret_cast<const char*>(part.data()), static_cast<std::streamsize>(part.size()));
  file.close();

  std::error_code error;
  if (file) fs::rename(temporary, pathOf(key), error);
  if (file && !error) return;
  // Windows refuses the rename while another bake reads the same entry, which is then there already.
  if (!read(key)) ++failedWrites_;
  fs::remove(temporary, error);
}

void Store::trim(std::uintmax_t mostBytes) const {
  constexpr auto kAbandonedAfter = std::chrono::hours(1);
  std::vector<std::pair<fs::path, std::uintmax_t>> entries;
  std::uintmax_t total = diskBytes(folder_);
  std::error_code error;
  std::error_code ignored;
  for (fs::directory_iterator file(folder_, error); !error && file != fs::directory_iterator(); file.increment(error)) {
    const fs::path& path = file->path();
    if (!parsePointId(utf8(path.stem()))) continue;
    if (path.extension() == kTemporary &&
        file->last_write_time(ignored) < fs::file_time_type::clock::now() - kAbandonedAfter)
      fs::remove(path, ignored);
    if (path.extension() == kEntry) total += entries.emplace_back(path, diskBytes(path)).second;
  }
  if (total <= mostBytes) return;

  std::vector<std::pair<fs::file_time_type, std::size_t>> byAge;
  byAge.reserve(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i)
    byAge.emplace_back(fs::last_write_time(entries[i].first, ignored), i);
  std::ranges::sort(byAge);
  for (auto oldest = byAge.begin(); oldest != byAge.end() && total > mostBytes; ++oldest) {
    fs::remove(entries[oldest->second].first, ignored);
    total -= entries[oldest->second].second;
  }
}

}  // namespace coverbake::baker
