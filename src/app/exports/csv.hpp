// The parts of CSV that the plain export and Unreal's share.
#pragma once

#include <string>
#include <string_view>

#include "record.hpp"

namespace coverbake::app::inline exports {

/// Quotes text as a cell. If a spreadsheet would run it as a formula, an apostrophe goes first.
std::string csvCell(std::string_view text);

void appendCsvRow(std::string& out, const Record& record, std::string (*spell)(const Field&));

}  // namespace coverbake::app::inline exports
