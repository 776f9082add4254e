// How much light a submesh really stops, measured from the texels that its triangles show.
#pragma once

#include "bake/parallel.hpp"
#include "formats/source.hpp"

namespace coverbake::importer {

/// Gives each submesh that has an alpha map a material with its measured opacity. A submesh of an atlas that is partly
/// opaque and partly see-through becomes two submeshes. If an image cannot be read, its materials get a warning.
void measureOpacity(Source& source, const baker::Workers& workers);

}  // namespace coverbake::importer
