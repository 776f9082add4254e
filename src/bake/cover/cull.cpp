#include "cover/cull.hpp"

#include "cover/angled.hpp"
#include "cover/clearance.hpp"
#include "cover/measures.hpp"
#include "cover/muzzles.hpp"
#include "cover/pose_grid.hpp"

namespace coverbake::baker {
namespace {

/// Whether the obstacle reaches a height. Two rays, to either side of the axis, keep a slit from deciding.
bool reaches(Rays& rays, const Criteria& criteria, const Pose& pose, float height) {
  const auto hides = [&](float leftward) {
    return rays.blocked({pose.at(leftward, height), pose.facing, criteria.coverReach});
  };
  const float besideSlit = criteria.shoulder / 3;
  return hides(besideSlit) || hides(-besideSlit);
}

/// What the cheap rays found open at a site.
struct Openings {
  bool over = false;
  float leanHeight = 0;
  std::array<std::optional<float>, 2> leans;  ///< Leftward offsets at which the line ahead is clear.
  bool ledge = false;                         ///< A lean was open, but had no ground under it.

  bool any() const { return over || leans[0] || leans[1]; }
};

Openings findOpenings(Rays& rays, const Criteria& criteria, const Pose& site) {
  // The four arms are a quarter of a step out of phase, so that the sites miss no gap that one can fire through.
  const float shortArm = criteria.lean * 2 / 3;
  const float longArm = shortArm + 1.5F * kSiteStep * criteria.widthScale;
  const std::array arms{shortArm, longArm, -shortArm, -longArm};
  const auto& heights = criteria.slitHeights;
  const auto shutAt = [&](float leanHeight) {
    const auto line = [&](float leftward, float up) { return lineOfFire(criteria, site, leftward, up); };
    return rays.blocked(std::array{line(arms[0], leanHeight), line(arms[1], leanHeight), line(arms[2], leanHeight),
                                   line(arms[3], leanHeight), line(0, heights[0]), line(0, heights[1]),
                                   line(0, heights[2]), line(0, heights[3])});
  };

  // Most sites are at tall walls, where this one packet of rays settles everything.
  Openings found{.leanHeight = criteria.kind == CoverKind::prone ? criteria.lowLean : criteria.aim};
  auto shut = shutAt(found.leanHeight);
  found.over = (~shut >> arms.size()).any();
  if (found.over && std::exchange(found.leanHeight, criteria.lowLean) != criteria.lowLean)
    shut = shutAt(found.leanHeight);

  for (const Side side : kFlanks) {
    for (const std::size_t arm : {2 * indexOf(side), 2 * indexOf(side) + 1}) {
      if (shut[arm] || !canReach(rays, criteria, site, arms[arm], found.leanHeight)) continue;
      if (hasGroundUnder(rays, criteria, site, arms[arm]))
        found.leans[indexOf(side)] = arms[arm];
      else
        found.ledge = true;
      break;
    }
  }
  return found;
}

class Proposer {
 public:
  explicit Proposer(const CoverSearch& search) : search_(search), criteria_(search.criteria) {}

  void addSite(const Site& site) {
    search_.rays.expect(site.wall);
    wall_ = &site.wall;
    const Openings open = findOpenings(search_.rays, criteria_, site.pose);
    const bool angled = addAngledPlaces(site.pose, open);
    if (!open.any() && !criteria_.keepsHidingPlaces) {
      if (angled) return;
      return search_.reject(site.pose, {open.ledge ? RejectReason::leanOffLedge : RejectReason::noWayToFire, 0,
                                        criteria_.fireLine, site.wall.part->object});
    }
    addCorners(site.pose, open, Rank::corner);
    if (criteria_.method != Method::fast && (open.over || !open.any()))
      addEvenPlace(site.pose, open.over ? Rank::regular : Rank::hiding);
    // A hiding place off the even spacing would only take the room of one that is on it.
    if (open.any() || criteria_.method == Method::fast) add({site.pose, open.any() ? Rank::filler : Rank::hiding});
  }

  /// A body can lean round a slim pillar from straight behind it. Behind a stout one it stands at each edge.
  void addRingPlace(const Pose& pose) {
    if (findFiring(search_.rays, criteria_, pose).actions != 0) return add({pose, Rank::ring});
    constexpr float kStoutestPillarMetres = 1.5F;
    Openings open{.leanHeight = criteria_.aim};
    for (const Side side : kFlanks)
      if (const float leftward = kStoutestPillarMetres * criteria_.widthScale * signOf(side);
          openAhead(search_.rays, criteria_, pose, leftward, open.leanHeight))
        open.leans[indexOf(side)] = leftward;
    addCorners(pose, open, Rank::ring);
  }

  std::vector<Proposal> proposals;

 private:
  void add(Proposal proposal) {
    proposal.wall = wall_;
    if (proposed_.insert(proposal.pose, static_cast<std::uint64_t>(proposal.rank))) proposals.push_back(proposal);
  }

  void addCorners(const Pose& site, const Openings& open, Rank rank) {
    for (const Side side : kFlanks) {
      const auto& lean = open.leans[indexOf(side)];
      const auto shift = lean ? findCorner(search_.rays, criteria_, site, *lean, open.leanHeight) : std::nullopt;
      if (shift && shift->toMiddle)
        add({site.shifted(*shift->toMiddle), rank, side, site.shifted(shift->toCorner)});
      else if (shift)
        add({site.shifted(shift->toCorner), rank, side});
    }
  }

  /// Gives whether it found any.
  bool addAngledPlaces(const Pose& site, const Openings& open) {
    if (open.over || criteria_.kind != CoverKind::obstacle || !isAtHighWall(search_.rays, criteria_, site))
      return false;
    const std::size_t before = proposals.size();
    for (const Side side : kFlanks)
      if (const auto pose = findAngledPose(search_.rays, criteria_, site, side)) add({*pose, Rank::angled, side});
    return proposals.size() > before;
  }

  void addEvenPlace(const Pose& site, Rank rank) {
    constexpr float kSameWall = 0.9F;  // The cosine of 26 degrees.
    const Pose even = snapAlongWall(search_, site, criteria_.spacing);
    if (!evenPlaces_.insert(even)) return;
    const auto square = squareUp(search_.rays, criteria_, even, criteria_.standoff + criteria_.radius);
    if (square && dot(square->pose.facing, site.facing) > kSameWall) add({square->pose, rank});
  }

  const CoverSearch& search_;
  const Criteria& criteria_;
  const SurfaceHit* wall_ = nullptr;
  PoseSet proposed_{criteria_.radius / 3, criteria_};
  PoseSet evenPlaces_{criteria_.radius / 3, criteria_};
};

}  // namespace

std::vector<Site> cullLowSites(const CoverSearch& search, std::span<const Site> sites) {
  const Criteria& criteria = search.criteria;
  // Where `min_shelter` alone decides, the top of the body may show.
  const float least = criteria.needsSilhouette ? criteria.top - kCoincident : criteria.midBody;
  std::vector<Site> tallEnough;
  for (Site site : sites) {
    if (const auto ground = groundNear(search.rays, site.pose.feet, criteria.climb)) site.pose.feet = ground->place;
    search.rays.expect(site.wall);
    // Nobody lies down behind what they could crouch behind.
    if (criteria.kind == CoverKind::prone &&
        reaches(search.rays, criteria, site.pose, criteria.crouchTop + criteria.shin / 4))
      continue;
    if (reaches(search.rays, criteria, site.pose, least)) {
      tallEnough.push_back(site);
      continue;
    }
    const float height = search.job.traces ? measureHeight(search.rays, criteria, site.pose) : 0;
    search.reject(site.pose, {RejectReason::tooLow, height, least, site.wall.part->object});
  }
  return tallEnough;
}

std::vector<Proposal> proposePoints(const CoverSearch& search, std::span<const Site> sites,
                                    std::span<const Pose> rings) {
  Proposer proposer(search);
  for (const Pose& pose : rings) proposer.addRingPlace(pose);
  for (const Site& site : sites) proposer.addSite(site);
  return std::move(proposer.proposals);
}

}  // namespace coverbake::baker
