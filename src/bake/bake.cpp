#include "coverbake/bake.hpp"

#include <tuple>

#include "bake/inspect.hpp"
#include "baker.hpp"

namespace coverbake {

Baked bake(Level level, const Settings& settings, const BakeOptions& options) {
  return baker::Baker(std::move(level), settings, options, baker::Baker::Use::once).bakeAll();
}

baker::Traced baker::trace(Level level, const Settings& settings, const std::optional<Bounds>& region, int threads) {
  Traced traced;
  Baker baker(std::move(level), settings, {.threads = threads}, Baker::Use::once);
  baker.traceInto(traced.candidates, region);
  traced.baked = baker.bakeAll();
  // Tiles finish in any order.
  std::ranges::sort(traced.candidates, {}, [](const Candidate& each) {
    return std::tie(each.body, each.position.x, each.position.z, each.position.y, each.facing.x, each.facing.z,
                    each.verdict);
  });
  return traced;
}

}  // namespace coverbake
