#include "merge/components.hpp"

#include "bake/nav_shape.hpp"
#include "core/nav_rules.hpp"

namespace coverbake::baker {

Components::Components(const NavTile& nav) : ofPolygon(nav.polygons.size(), kNone) {
  std::vector<std::size_t> waiting;
  const auto reach = [&](std::size_t polygon) {
    if (ofPolygon[polygon] != kNone || nav.polygons[polygon].area == Area::diggable) return;
    ofPolygon[polygon] = static_cast<std::uint16_t>(areas.size());
    waiting.push_back(polygon);
  };
  for (std::size_t first = 0; first < nav.polygons.size(); ++first) {
    reach(first);
    if (waiting.empty()) continue;
    float area = 0;
    while (!waiting.empty()) {
      const NavPolygon& polygon = nav.polygons[waiting.back()];
      waiting.pop_back();
      const Outline outline(nav, polygon);
      area += outline.area();
      for (std::size_t corner = 0; corner < outline.corners().size(); ++corner) {
        const std::uint16_t across = polygon.neighbours[corner];
        if (across < NavPolygon::kPortal) reach(across);
        if (across < NavPolygon::kPortal || across == NavPolygon::kNone) continue;
        const std::size_t border = across - NavPolygon::kPortal;
        const auto along = border % 2 == 0 ? &Vec3::z : &Vec3::x;
        auto [a, b] = outline.side(corner);
        if (a.*along > b.*along) std::swap(a, b);
        portals[border].push_back({a.*along, b.*along, a.y, b.y, ofPolygon[first]});
      }
    }
    areas.push_back(area);
  }
}

Stitches stitch(const std::vector<Components::Portal>& ours, const std::vector<Components::Portal>& theirs,
                float climb) {
  const auto heightAt = [](const Components::Portal& portal, float along) {
    return std::lerp(portal.fromHeight, portal.toHeight, (along - portal.from) / (portal.to - portal.from));
  };
  Stitches stitches;
  for (const Components::Portal& a : ours) {
    for (const Components::Portal& b : theirs) {
      const float from = std::max(a.from, b.from);
      const float to = std::min(a.to, b.to);
      if (to <= from) continue;
      const float first = heightAt(b, from) - heightAt(a, from);
      const float last = heightAt(b, to) - heightAt(a, to);
      if (portalsJoin(to - from, first, last, climb)) stitches.emplace_back(a.component, b.component);
    }
  }
  std::ranges::sort(stitches);
  stitches.erase(std::unique(stitches.begin(), stitches.end()), stitches.end());
  return stitches;
}

}  // namespace coverbake::baker
