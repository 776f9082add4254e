#include "cover/finder.hpp"

#include "cover/clearance.hpp"
#include "cover/scan.hpp"

namespace coverbake::baker {
namespace {

/// Metres between the sites that are tried along a wall, for a human.
constexpr float kSiteStep = 0.25F;

}  // namespace

bool Finder::firstVisit(const Pose& pose, float grain) { return visited_.insert(placer_.keyOf(pose, grain)).second; }

// The pose that stands square to the wall ahead, at the usual distance. A second ray finds the fence that the first
// slipped through.
std::optional<Pose> Finder::squareUp(const Pose& from, float reach, const Part** part) {
  for (const auto& [leftward, up] :
       {std::pair{0.0F, metrics_.midBody}, {0.06F * metrics_.widthScale, 0.59F * metrics_.heightScale}}) {
    const Ray ray{from.at(leftward, up), from.facing, reach};
    const auto wall = rays_.surface(ray);
    const auto facing = wall ? facingInto(*wall, from.facing) : std::nullopt;
    if (!wall || !facing) continue;
    // A slope that one can walk up is ground. Only the search of the whole area takes it for cover too.
    if (wall->normal.y > metrics_.minNormalY && settings_.method != Method::area) return std::nullopt;
    if (part != nullptr) *part = wall->part;
    return Pose{ray.at(wall->distance) - kUp * up, *facing}.shifted(-leftward, -metrics_.standoff);
  }
  return std::nullopt;
}

void Finder::follow(std::span<const Pose> probes) {
  constexpr float kOneWall = 0.95F;  // The cosine of 18 degrees.
  visited_.reserve(probes.size());
  const Pose* previous = nullptr;
  std::optional<Vec3> previousWall;
  for (const Pose& probe : probes) {
    const std::optional<Vec3> wall = look(probe);
    // Two looks from one place that met two walls can have a third between them, as beside a pilaster.
    if (wall && previousWall && previous->feet == probe.feet && dot(previous->facing, probe.facing) == 0 &&
        dot(*wall, *previousWall) < kOneWall) {
      look({probe.feet, normalized(probe.facing * 2 + previous->facing)});
      look({probe.feet, normalized(probe.facing + previous->facing * 2)});
    }
    previous = &probe;
    previousWall = wall;
  }
}

// Gives the direction into the wall that it met.
std::optional<Vec3> Finder::look(const Pose& probe) {
  const float step = kSiteStep * metrics_.widthScale;
  const float reach = 1.2F * metrics_.widthScale;
  const Part* wall = nullptr;
  if (const auto square = squareUp(probe, reach, &wall)) {
    const Pose site = settings_.method == Method::fast ? *square : placer_.snapped(*square, step);
    if (firstVisit(site, step / 2)) consider(site, wall);
    return square->facing;
  }
  if (firstVisit(probe, step)) placer_.reject(probe, whyNoWall(probe, reach));
  return std::nullopt;
}

Rejection Finder::whyNoWall(const Pose& probe, float reach) {
  const auto kerb = rays_.surface({probe.at(0, metrics_.shin), probe.facing, reach});
  if (!kerb) return {RejectReason::openSpace, 0, reach};
  const Ray down{probe.at(0, metrics_.midBody, kerb->distance + kCoincident * 10), -kUp, metrics_.midBody};
  const auto top = placer_.traces() ? rays_.surface(down) : std::nullopt;
  return {RejectReason::tooLow, top ? metrics_.midBody - top->distance : metrics_.shin, metrics_.midBody,
          kerb->part->object};
}

Finder::Openings Finder::findOpenings(const Pose& site) {
  Openings found;
  found.over = openAhead(rays_, metrics_, site, 0, metrics_.highAim) ||
               openAhead(rays_, metrics_, site, 0, 1.38F * metrics_.heightScale);
  found.leanHeight = found.over ? metrics_.lowLean : metrics_.aim;
  for (const Side side : kFlanks) {
    // Half a step out of phase with each other, so that between them the sites miss no gap wide enough to fire through.
    for (const float arm : {0.4F, 0.4F + 1.5F * kSiteStep}) {
      const float leftward = arm * metrics_.widthScale * signOf(side);
      if (!openAhead(rays_, metrics_, site, leftward, found.leanHeight) ||
          !canReach(rays_, metrics_, site, leftward, found.leanHeight))
        continue;
      if (hasGroundUnder(rays_, metrics_, site, leftward))
        found.leans[indexOf(side)] = leftward;
      else
        found.ledge = true;
      break;
    }
  }
  return found;
}

void Finder::consider(Pose site, const Part* wall) {
  if (const auto ground = groundNear(rays_, site.feet, metrics_.climb)) site.feet = ground->place;
  const auto hides = [&](float leftward, float up) {
    return rays_.blocked(
        {site.at(leftward * metrics_.widthScale, up * metrics_.heightScale), site.facing, metrics_.coverReach});
  };
  if (!hides(0.07F, 0.76F) && !hides(-0.06F, 0.67F))
    return placer_.reject(site, {RejectReason::tooLow, placer_.traces() ? measureHeight(rays_, metrics_, site) : 0,
                                 metrics_.midBody, objectOf(wall)});

  const Openings open = findOpenings(site);
  const bool fires = open.over || open.leans[0] || open.leans[1];
  if (!fires && !settings_.hidingPlaces)
    return placer_.reject(site, {open.ledge ? RejectReason::leanOffLedge : RejectReason::noWayToFire, 0,
                                 metrics_.fireLine, objectOf(wall)});

  const std::size_t before = placer_.judged();
  bool served = false;
  if (settings_.method != Method::fast) {
    for (const Side side : kFlanks)
      if (const auto& lean = open.leans[indexOf(side)])
        served = placeAtCorner(site, side, *lean, open.leanHeight) || served;
    if (open.over || !fires) served = placeEvenly(site, fires ? Rank::regular : Rank::hiding);
  }
  if (!served) placer_.place(site, fires ? Rank::filler : Rank::hiding);
  // The place that it moved to had been tried already.
  if (placer_.judged() == before) placer_.reject(site, {RejectReason::duplicate, 0, 0, objectOf(wall)});
}

bool Finder::placeAtCorner(const Pose& site, Side side, float open, float up) {
  const auto shift = findCorner(rays_, metrics_, site, open, up);
  if (!shift) return false;
  return (shift->toMiddle && placer_.place(site.shifted(*shift->toMiddle), Rank::corner, side)) ||
         placer_.place(site.shifted(shift->toCorner), Rank::corner, side);
}

bool Finder::placeSquarely(const Pose& site, const Pose& moved, Rank rank) {
  constexpr float kSameWall = 0.9F;  // The cosine of 26 degrees.

  const auto square = squareUp(moved, 0.7F * metrics_.widthScale);
  return square && dot(square->facing, site.facing) > kSameWall && placer_.place(*square, rank);
}

// Whether the nearest place on the even spacing holds a point that stands in for this site.
bool Finder::placeEvenly(const Pose& site, Rank rank) {
  const float spacing = settings_.spacing * metrics_.widthScale;
  const Pose even = placer_.snapped(site, spacing);
  // Between two corners, each can crowd out the even place beside it. The one halfway then fills the hole.
  const Pose halfway = placer_.snapped(site, spacing / 2);
  if (rank == Rank::regular && distance(halfway.feet, even.feet) > spacing / 4 &&
      firstVisit(halfway, metrics_.radius / 5) && !runsOn(halfway, 0.8F * spacing) && !runsOn(halfway, -0.8F * spacing))
    placeSquarely(site, halfway, Rank::filler);
  return placeSquarely(site, even, rank);
}

// Whether the low cover goes on, with no corner, for two strides to the left.
bool Finder::runsOn(const Pose& site, float stride) {
  const auto ahead = [&](float strides, float up) {
    return Ray{site.at(strides * stride, up), site.facing, metrics_.coverReach};
  };
  const auto hits = rays_.cast(std::array{ahead(1, metrics_.lowLean), ahead(2, metrics_.lowLean),
                                          ahead(1, metrics_.highAim), ahead(2, metrics_.highAim)});
  return hits[0] && hits[1] && !hits[2] && !hits[3];
}

}  // namespace coverbake::baker
