#include "limits.hpp"

#include <fmt/core.h>

namespace coverbake::importer {

void checkLimit(const std::filesystem::path& file, std::size_t count, std::size_t limit, std::string_view things) {
  if (count > limit)
    refuseFile("past-limit", file, fmt::format("is past the limit of {} {}", limit, things),
               "export only the visible meshes that characters can stand on or hide behind, with their collision");
}

void refuseDamaged(const std::filesystem::path& file, std::string_view why) {
  refuseFile("damaged-level", file, fmt::format("is damaged: {}", why),
             "export it again, or wait until it is fully saved");
}

}  // namespace coverbake::importer
