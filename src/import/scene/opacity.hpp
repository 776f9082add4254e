// How much light a submesh really stops, measured from the texels that its triangles show.
#pragma once

#include "bake/parallel.hpp"
#include "formats/source.hpp"

namespace coverbake::importer {

/// Gives each submesh that has an alpha map or vertex alpha a material with its measured opacity. One that hides in
/// some regions and not in others becomes two submeshes. If an image cannot be read, its materials hide nobody, and get
/// a warning. `unit` is the metres in one of the file's units.
void measureOpacity(Source& source, double unit, const baker::Workers& workers);

}  // namespace coverbake::importer
