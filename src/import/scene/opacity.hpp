// How much light a part really stops, measured from the texels that its triangles show.
#pragma once

#include "bake/parallel.hpp"
#include "formats/source.hpp"

namespace coverbake::importer {

/// Gives each part that has an alpha map a material with its measured opacity. A part of an atlas that is partly opaque
/// and partly see-through becomes two parts. If an image cannot be read, its materials get a warning.
void measureOpacity(Source& source, const baker::Workers& workers);

}  // namespace coverbake::importer
