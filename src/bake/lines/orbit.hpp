// The line round a post. Each of its faces is too narrow to slide along, but a body that circles it stays hidden.
#pragma once

#include "lines/trail.hpp"

namespace coverbake::baker {

/// If a trail runs along one face of a small prop that stands free, this gives a closed trail round the whole prop.
std::optional<SlideTrail> orbitOf(Rays& rays, const Criteria& criteria, const SlideTrail& face);

}  // namespace coverbake::baker
