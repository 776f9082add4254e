// What a level goes through before the baker sees it.
#pragma once

#include "bake/parallel.hpp"

namespace coverbake::baker {

/// The settings, with the level's own markers after theirs. Throws a `Failure` if the result is wrong.
Settings withMarkersOf(const Level& level, Settings settings);

/// Classifies the meshes that no importer has, and gives the warnings of that. Throws a `Failure` if one is malformed.
std::vector<Diagnostic> classifyNewMeshes(Level& level, const Settings& settings, const Workers& workers);

/// Does the same for one mesh by itself, on the calling thread.
void classifyNewMesh(Mesh& mesh, const Settings& settings);

}  // namespace coverbake::baker
