// Turns what the C interface gives into dictionaries, whose keys are its members. Null gives an empty one.
#pragma once

#include "value.hpp"

namespace coverbake::godot {

Value toValue(const coverbake_point* point);
Value toValue(const coverbake_line_place* place);
Value toValue(const coverbake_pick* pick);
Value toValue(const coverbake_answer* answer);
Value toValue(const coverbake_route* route);
Value toValue(const coverbake_link_detail& detail);

/// Where a walk ended, and its status.
Value toValue(const char* status, coverbake_vec3 end);

}  // namespace coverbake::godot
