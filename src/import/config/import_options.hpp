#pragma once

#include "coverbake/import.hpp"

namespace coverbake::importer {

/// Throws a `Failure` that names the first option that is out of range.
void validateOptions(const ImportOptions& options);

}  // namespace coverbake::importer
