// A folder of checksummed entries that several processes can share, with no locks: an entry appears by a rename.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

namespace coverbake::baker {

/// Mixes this version of the baker into a key, so that no change to the code can meet a stale entry.
std::uint64_t forThisVersion(std::uint64_t key);

class Store {
 public:
  /// Makes the folder. Throws a `Failure` if it cannot.
  explicit Store(std::filesystem::path folder);

  /// Nothing if the entry is missing or damaged, or another version of the baker wrote it.
  std::optional<std::vector<std::byte>> read(std::uint64_t key) const;

  /// A failure costs only time, so it is counted, not thrown.
  void write(std::uint64_t key, std::span<const std::byte> bytes);
  std::size_t failedWrites() const { return failedWrites_; }

  /// Deletes the entries used longest ago until the rest fit on the disk. Touches no file that is not an entry.
  void trim(std::uintmax_t mostBytes) const;

 private:
  std::filesystem::path pathOf(std::uint64_t key) const;

  std::filesystem::path folder_;
  std::atomic<std::uint64_t> nextTemporary_;
  std::atomic<std::size_t> failedWrites_ = 0;
};

}  // namespace coverbake::baker
