// What `query` prints, as text and as JSON.
#pragma once

#include <string>

#include "coverbake/query.hpp"
#include "support/json.hpp"

namespace coverbake::app {

/// Writes the choice's `point`, which may be null, and where to stand if that need not be at the point.
void writePlace(JsonWriter& json, const World& world, const Choice& choice, const CoverQuery& query);

std::string asJson(const World& world, const Answer& answer, const CoverQuery& query);
std::string asText(const World& world, const Answer& answer, const CoverQuery& query);
std::string asJson(const World& world, const CoverCheck& check, const CoverQuery& query);
std::string asText(const World& world, const CoverCheck& check);

}  // namespace coverbake::app
