// The list of inputs that Make and Ninja read.
#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace coverbake::app::inline exports {

/// Targets keep their spelling, since a build tool knows them by it. Inputs are made absolute, since it may run in
/// another folder. Throws if a path has a line break, for which the format has no escape.
std::string depfileText(std::span<const std::filesystem::path> targets, std::span<const std::filesystem::path> inputs);

}  // namespace coverbake::app::inline exports
