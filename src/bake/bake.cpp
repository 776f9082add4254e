#include "coverbake/bake.hpp"

#include "bake/inspect.hpp"
#include "baker.hpp"

namespace coverbake {

Baked bake(Level level, const Settings& settings, const BakeOptions& options) {
  return baker::Baker(std::move(level), settings, options).bakeAll();
}

baker::Traced baker::trace(Level level, const Settings& settings, const std::optional<Bounds>& region,
                           const BakeOptions& options) {
  Baker baker(std::move(level), settings, options, {.traces = true, .traceRegion = region});
  Baked baked = baker.bakeAll();
  return {std::move(baked), tracedCandidates(baker.tiles(), region)};
}

}  // namespace coverbake
