// The list of inputs that Make and Ninja read.
#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace coverbake::app::inline exports {

/// Targets keep their spelling, since a build tool knows them by it. Inputs are made absolute where that is safe, since
/// it may run in another folder. A `missing` file is listed as the folder that it would arrive in, since the file
/// itself would start a bake every time. Throws if a path has a line break, for which the format has no escape.
std::string depfileText(std::span<const std::filesystem::path> targets, std::span<const std::filesystem::path> inputs,
                        std::span<const std::filesystem::path> missing);

}  // namespace coverbake::app::inline exports
