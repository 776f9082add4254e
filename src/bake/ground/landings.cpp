#include "ground/landings.hpp"

#include "bake/nav_shape.hpp"
#include "core/nav_rules.hpp"

namespace coverbake::baker {
namespace {

/// A link is sampled at least this often along its width, in body radii.
constexpr float kSampleSpacing = 0.8F;

/// The navmeshes of one tile and of its neighbours. Places are measured from that tile's corner.
class Neighbourhood {
 public:
  Neighbourhood(const TileResults& tile, const Body& body) : tile_(tile), body_(body) {}

  /// The component that is under a place, if there is one.
  std::optional<NearComponent> componentUnder(Vec3 place) {
    const TileCoord step = tileAt(place);
    if (std::max(std::abs(step.x), std::abs(step.z)) > 1) return std::nullopt;
    const std::size_t slot = TileResults::slot(step.x, step.z);
    const TileResults* near = tile_.around[slot];
    if (near == nullptr) return std::nullopt;
    if (!finders_[slot]) finders_[slot].emplace(near->built.nav);
    const NearPolygon found = finders_[slot]->nearest(place - cornerOf(step), kOnNavmeshGap / 2, body_.climb);
    if (found.polygon == NavPolygon::kNone) return std::nullopt;
    return NearComponent{static_cast<std::uint8_t>(slot), near->components.ofPolygon[found.polygon]};
  }

 private:
  const TileResults& tile_;
  const Body& body_;
  std::array<std::optional<PolygonFinder>, 9> finders_;
};

/// The part of a link between two fractions of its half width, in the world and as the file holds it.
Link narrowed(Link link, float first, float last, Vec3 origin) {
  const Vec3 shift = origin + link.halfWidth * ((first + last) / 2);
  link.from = rounded(link.from + shift, kMillimetres);
  link.to = rounded(link.to + shift, kMillimetres);
  link.halfWidth = rounded(link.halfWidth * ((last - first) / 2), kMillimetres);
  link.cost = rounded(link.cost, kHundredths);
  return link;
}

}  // namespace

Landings landLinks(const TileResults& tile, const BakeInputs& inputs) {
  const Body& body = inputs.settings.bodies[tile.key.body];
  Neighbourhood ground(tile, body);
  Landings landings;
  for (const Link& link : tile.built.ledges) {
    const int gaps =
        std::max(1, static_cast<int>(std::ceil(2 * length(link.halfWidth) / (kSampleSpacing * body.radius))));
    const auto fractionAt = [gaps](int sample) {
      return 2 * static_cast<float>(sample) / static_cast<float>(gaps) - 1;
    };
    // A run is the samples in a row that join the same two components.
    std::optional<Way> run;
    int first = 0;
    for (int sample = 0; sample <= gaps + 1; ++sample) {
      const Vec3 aside = link.halfWidth * fractionAt(sample);
      const auto from = sample <= gaps ? ground.componentUnder(link.from + aside) : std::nullopt;
      const auto to =
          from && from->slot == TileResults::slot(0, 0) ? ground.componentUnder(link.to + aside) : std::nullopt;
      const auto way = from && to ? std::optional(Way{from->component, *to}) : std::nullopt;
      if (way == run) continue;
      if (run && sample - 1 > first) {
        landings.links.push_back(narrowed(link, fractionAt(first), fractionAt(sample - 1), cornerOf(tile.key.coord)));
        landings.ways.push_back(*run);
      }
      run = way;
      first = sample;
    }
  }
  return landings;
}

}  // namespace coverbake::baker
