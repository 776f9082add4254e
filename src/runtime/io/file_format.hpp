// The frame of a `.cover` file, which docs/format.md describes: a header, a table of sections, and the sections.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace coverbake::runtime {

/// As in PNG, the first and last bytes show up a transfer that took the file for text.
inline constexpr std::string_view kFileMagic =
    "\x89"
    "COVER\r\n";

inline constexpr std::size_t kHeaderBytes = 16;        ///< The magic, the version and the number of sections.
inline constexpr std::size_t kSectionEntryBytes = 20;  ///< A name, a size and a checksum.
inline constexpr std::size_t kChecksumBytes = 8;       ///< Of the header and the table.

inline constexpr std::string_view kSettingsSection = "META";
inline constexpr std::string_view kCatalogueSection = "NAME";
inline constexpr std::string_view kTilesSection = "TILE";  ///< Its checksum is 0: the index has one for each tile.
inline constexpr std::string_view kIndexSection = "INDX";

// Version 2 adds these two, which are laid out as the two above.
inline constexpr std::string_view kSightSection = "OCCL";
inline constexpr std::string_view kSightIndexSection = "OIDX";

// Version 3 adds these two, if anything is placed as a model. The first has a checksum of 0 too.
inline constexpr std::string_view kModelsSection = "MODL";
inline constexpr std::string_view kModelIndexSection = "MIDX";

inline constexpr std::string_view kBuildsSection = "LIVE";  ///< Only a bake for a live level has it.

inline constexpr std::size_t kMaxCustomTags = 48;

}  // namespace coverbake::runtime
