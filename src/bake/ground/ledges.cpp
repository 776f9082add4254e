// Every leap has the same shape. The body rises at its take-off to a height that clears what is in the way, moves
// straight out, and comes down on its landing. A drop has no rise, and a mantle hardly any descent.
#include "ground/ledges.hpp"

#include "bake/nav_shape.hpp"
#include "core/geometry.hpp"
#include "cover/clearance.hpp"

namespace coverbake::baker {
namespace {

enum LeapKind : std::size_t { kDrop, kMantle, kVault, kLeapKinds };

/// What a kind is called, and the metres of walking that it is worth: for itself, and for each metre of height.
struct LeapTerms {
  std::string_view word;
  float cost, costOfHeight;
};
constexpr std::array<LeapTerms, kLeapKinds> kTerms{{{"drop", 1, 0.5F}, {"mantle", 2, 2}, {"vault", 2, 0}}};

// These are in body radii.
constexpr float kPieceWidth = 1.7F;   // An edge is tested in pieces that are at most this wide.
constexpr float kSetBack = 0.8F;      // The take-off is this far inside the edge, which may stray toward its wall.
constexpr float kEdgeReach = 3.5F;    // What ends the navmesh is no further than this from the take-off.
constexpr float kLandingRoom = 2.3F;  // The next navmesh has begun this far past a brink or a wall.
constexpr float kProbeStep = 0.5F;

/// Metres by which the ground under a human's link may stray from the link's own heights.
constexpr float kUnevenness = 0.12F;

/// One leap, measured from its take-off.
struct Arc {
  float across = 0;     ///< To the landing.
  float landing = 0;    ///< The landing's height.
  float clearance = 0;  ///< The height of the feet as the body moves out.
};

class LedgeWalker {
 public:
  LedgeWalker(const Body& body, Rays& rays)
      : body_(body),
        metrics_(body),
        rays_(rays),
        highest_(std::max(body.mantle.value_or(0), body.vault ? metrics_.highestVault : 0)) {}

  /// Walks one side of a polygon, which lies to the left of the way from `a` to `b`.
  void walk(Vec3 a, Vec3 b) {
    const float pieces = std::ceil(flatDistance(a, b) / (kPieceWidth * metrics_.radius));
    const Vec3 outward = -leftOf(normalized(flat(b - a)));
    halfPiece_ = flat(b - a) / (2 * pieces);
    runs_ = {};
    for (int piece = 0; piece < static_cast<int>(pieces); ++piece)
      tryPiece(
          {mix(a, b, (static_cast<float>(piece) + 0.5F) / pieces) - outward * (kSetBack * metrics_.radius), outward});
  }

  std::vector<Link> links;

 private:
  /// The pieces of this side, up to the last one, that one link has been made of.
  struct Run {
    std::size_t link;
    Arc arc;
  };

  // Two rays settle most pieces, which face a high wall or a cliff.
  void tryPiece(Pose pose) {
    const float reach = kEdgeReach * metrics_.radius;
    const RayHit wall = rays_.cast({pose.at(0, metrics_.climb + metrics_.shin / 2), pose.facing, reach}, layer::solid);
    const bool climbs =
        wall && highest_ > 0 &&
        !rays_.blocked({pose.at(0, highest_ + metrics_.legRoom), pose.facing, wall.distance + metrics_.radius},
                       layer::solid);
    const bool drops =
        !wall && body_.drop &&
        rays_.blocked({pose.at(0, 0, reach + metrics_.radius), -kUp, *body_.drop + metrics_.climb}, layer::solid);
    const auto ground = climbs || drops ? groundNear(rays_, pose.feet, metrics_.climb) : std::nullopt;
    if (ground) pose.feet = ground->place;

    extend(kDrop, pose, ground && drops, [&] { return findDrop(pose); });
    extend(kMantle, pose, ground && climbs && body_.mantle, [&] { return findMantle(pose, wall.distance); });
    extend(kVault, pose, ground && climbs && body_.vault, [&] { return findVault(pose, wall.distance); });
  }

  /// Widens the link of the last piece if its arc suits this one too, and otherwise looks for a new one.
  template <class Find>
  void extend(LeapKind kind, const Pose& pose, bool possible, const Find& find) {
    std::optional<Run> run = std::exchange(runs_[kind], std::nullopt);
    if (!possible) return;
    if (run && continues(*run, pose) &&
        canSweep(kind, {{pose.feet.x, links[run->link].from.y, pose.feet.z}, pose.facing}, run->arc)) {
      Link& link = links[run->link];
      link.from = link.from + halfPiece_;
      link.to = link.to + halfPiece_;
      link.halfWidth = link.halfWidth + halfPiece_;
      runs_[kind] = run;
      return;
    }
    const std::optional<Arc> arc = find();
    if (!arc || !canSweep(kind, pose, *arc)) return;
    const auto [word, cost, costOfHeight] = kTerms[kind];
    runs_[kind] = {links.size(), *arc};
    links.push_back({pose.feet, pose.at(0, arc->landing, arc->across), cost + costOfHeight * std::abs(arc->landing),
                     true, std::string(word), halfPiece_});
  }

  bool continues(const Run& run, const Pose& pose) const {
    const Link& link = links[run.link];
    const float uneven = kUnevenness * metrics_.heightScale;
    const Vec3 ahead = pose.at(0, 0, run.arc.across);
    return std::abs(pose.feet.y - link.from.y) <= uneven && groundNear(rays_, {ahead.x, link.to.y, ahead.z}, uneven);
  }

  /// The height, over the take-off, of the first surface below `top` at some metres ahead.
  std::optional<float> heightAt(const Pose& pose, float ahead, float top, float bottom) const {
    const RayHit hit = rays_.cast({pose.at(0, top, ahead), -kUp, top - bottom}, layer::solid);
    return hit ? std::optional(top - hit.distance) : std::nullopt;
  }

  std::optional<Arc> findDrop(const Pose& pose) const {
    const float step = kProbeStep * metrics_.radius;
    float brink = step;
    for (; heightAt(pose, brink + step / 2, metrics_.climb, -metrics_.climb); brink += step)
      if (brink > kEdgeReach * metrics_.radius) return std::nullopt;
    const float across = brink + kLandingRoom * metrics_.radius;
    const auto landing = heightAt(pose, across, 0, -body_.drop.value_or(0) - kCoincident);
    if (!landing || *landing >= -metrics_.climb) return std::nullopt;
    return Arc{across, *landing, metrics_.shin};
  }

  std::optional<Arc> findMantle(const Pose& pose, float toWall) const {
    const float across = toWall + kLandingRoom * metrics_.radius;
    const float top = body_.mantle.value_or(0) + kCoincident;
    const auto landing = heightAt(pose, across, top + metrics_.legRoom, metrics_.climb);
    if (!landing || *landing > top) return std::nullopt;
    return Arc{across, *landing, *landing + metrics_.legRoom};
  }

  std::optional<Arc> findVault(const Pose& pose, float toWall) const {
    constexpr float kInsideFace = 0.01F;  // Metres.
    const float step = kProbeStep * metrics_.radius;
    const float top = metrics_.highestVault + kCoincident;
    float height = 0;
    float far = toWall + kInsideFace;
    for (; const auto here = heightAt(pose, far, top + metrics_.legRoom, metrics_.climb); far += step) {
      height = std::max(height, *here);
      if (height > top || far - toWall > metrics_.thickestVault) return std::nullopt;
    }
    // A sheet has no top for a ray to meet, so it is cleared at the greatest height.
    if (height == 0) height = top;
    const float across = far + kLandingRoom * metrics_.radius;
    const auto landing = heightAt(pose, across, metrics_.climb, -std::max(metrics_.climb, body_.drop.value_or(0)));
    return landing ? std::optional(Arc{across, *landing, height + metrics_.legRoom}) : std::nullopt;
  }

  /// Whether the body can take the arc from anywhere on the piece.
  bool canSweep(LeapKind kind, const Pose& pose, const Arc& arc) const {
    const float radius = metrics_.radius;
    const float halfWidth = length(halfPiece_) + radius;
    const Cylinder standing = standingSpace(metrics_, {});
    const float knee = standing.base.y;
    const float crown = knee + standing.height;
    const auto isClear = [&](float from, float to, float bottom, float top) {
      return top <= bottom ||
             rays_.isClear(Sweep{pose.at(0, bottom, from), pose.facing, to - from, halfWidth, top - bottom});
    };
    // A body is bent double as it vaults, and otherwise keeps its whole height.
    const float top = kind == kVault ? arc.clearance + metrics_.vaultingHeight : std::max(arc.landing, 0.0F) + crown;
    return isClear(0, arc.across + radius, arc.clearance, top) &&
           (kind == kDrop || isClear(-radius, radius, knee, top)) &&
           isClear(arc.across - radius, arc.across + radius, arc.landing + knee, arc.clearance);
  }

  const Body& body_;
  const BodyMetrics metrics_;
  Rays& rays_;
  const float highest_;  ///< The highest thing that the body climbs on to or over.
  Vec3 halfPiece_;
  std::array<std::optional<Run>, kLeapKinds> runs_;
};

}  // namespace

std::vector<Link> findLedgeLinks(const NavTile& nav, const Body& body, Rays& rays) {
  if (!findsLinks(body)) return {};
  LedgeWalker walker(body, rays);
  for (const NavPolygon& polygon : nav.polygons) {
    if (polygon.area != Area::ground) continue;
    const Outline outline(nav, polygon);
    for (std::size_t corner = 0; corner < outline.corners().size(); ++corner)
      if (polygon.neighbours[corner] == NavPolygon::kNone) {
        const auto [a, b] = outline.side(corner);
        walker.walk(a, b);
      }
  }
  return std::move(walker.links);
}

}  // namespace coverbake::baker
