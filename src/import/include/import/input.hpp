// Reading a file whole, and the ways in which a reader refuses one.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "coverbake/import.hpp"

namespace coverbake::importer {

/// Throws a `Failure` if `file` cannot be read, or has more than `maxBytes`.
std::string readFile(const std::filesystem::path& file, std::size_t maxBytes);

/// The file that a level in `folder` calls `name`, or else one beside the level that has that name in any letter case,
/// as the artist's machine would find it. Empty if there is none.
std::filesystem::path findSideFile(const std::filesystem::path& folder, std::string_view name);

/// Throws "<file> <what>".
[[noreturn]] void refuse(std::string code, const std::filesystem::path& file, std::string_view what, std::string help);

[[noreturn]] void refuseDamaged(const std::filesystem::path& file, std::string_view why);

/// Throws "<file> is past the limit of <limit> <things>" if `count` is more.
void checkLimit(const std::filesystem::path& file, std::size_t count, std::size_t limit, std::string_view things);

/// Throws a `Failure` unless the scale, if there is one, is a length.
void checkScale(const ImportOptions& options);

}  // namespace coverbake::importer
