// What the handles of the C interface hold, and the conversions that all its calls share.
#pragma once

#include <bit>
#include <cstring>
#include <mutex>

#include "core/memory.hpp"
#include "coverbake/claims.hpp"
#include "coverbake/coverbake.h"
#include "coverbake/damage.hpp"

namespace coverbake::c {

/// The arrays of one situation, in the types that the C++ interface takes.
struct SituationMemory {
  Vector<Vec3> eyes;
  Vector<ThreatDetail> details;
  Vector<Box> boxes;
  Vector<Capsule> capsules, linesOfFire;
  Vector<Danger> dangers;
  Vector<NameId> lockedDoors, openDoors;
  Vector<Link> links;
};

/// One asker of a cover query. The query's callbacks refer to this, so that making them allocates nothing.
struct Member {
  coverbake_situation situation;
  coverbake_wants wants;
  SituationMemory memory;
  Criterion criterion;
  const World* world = nullptr;
};

/// A pick, with the point that it refers to.
struct Pick {
  coverbake_pick pick;
  coverbake_point point;
};

struct AnswerMemory {
  coverbake_answer answer;
  std::array<std::uint32_t, kRejections> rejected;
  Vector<Pick> picks;
  Vector<const coverbake_pick*> pointers;
  Vector<coverbake_term> terms;
};

struct RouteMemory {
  coverbake_route route;
  std::optional<World> world;  ///< That of the last route, for the names on a route that is resumed.
  Vector<coverbake_vec3> corners;
  Vector<coverbake_crossing> crossings;
  Vector<coverbake_link> links;
};

}  // namespace coverbake::c

struct coverbake_world : coverbake::Hooked {
  explicit coverbake_world(coverbake::World loaded) : world(std::move(loaded)) {}

  coverbake::World world;
};

struct coverbake_workspace : coverbake::Hooked {
  coverbake::Workspace workspace;
  std::atomic<bool> cancelled = false;

  coverbake::c::SituationMemory situation;
  coverbake::Vector<coverbake::c::Member> members;
  coverbake::Vector<coverbake::CoverQuery> queries;

  // Each kind of result has its own memory, so that it outlasts calls of the other kinds.
  coverbake::c::AnswerMemory chosen, assigned;
  coverbake::c::Pick checked;
  coverbake::c::RouteMemory routed;
  coverbake_point found;
  coverbake::Vector<coverbake_point> points;
  coverbake::Vector<const coverbake_point*> pointers;
  coverbake_line_place place;
};

struct coverbake_battle : coverbake::Hooked {
  explicit coverbake_battle(coverbake::World first) : world(std::move(first)) {}

  coverbake::Claims claims;
  std::shared_mutex mutex;  ///< It guards the two below.
  coverbake::World world;
  coverbake::Damage damage;
};

namespace coverbake::c {

inline constexpr std::uint32_t kMostBodies = 256;

inline Vec3 fromC(coverbake_vec3 v) { return {v.x, v.y, v.z}; }
inline coverbake_vec3 toC(Vec3 v) { return {v.x, v.y, v.z}; }
inline coverbake_link toC(const Link& link) { return {toC(link.from), toC(link.to), link.cost, link.oneWay}; }

/// Names and status words are all stored with a terminator.
inline const char* toC(std::string_view text) { return text.empty() ? "" : text.data(); }

/// Whether a game gave a count, but no array to go with it.
inline bool isMissing(const void* items, std::size_t count) { return items == nullptr && count != 0; }

/// This is for types that are laid out alike.
template <class To, class From>
std::span<const To> copy(const From* items, std::size_t count, Vector<To>& into) {
  into.clear();
  for (const From& item : std::span(items, count)) into.push_back(std::bit_cast<To>(item));
  return into;
}

/// Hands a struct to a game that was built when it had `size` bytes. What a later game knows beyond ours is zero.
template <class T>
void writeSized(T value, T* into, std::size_t size) {
  if (into == nullptr || size < sizeof value.size) return;
  value.size = static_cast<std::uint32_t>(size);
  std::memset(into, 0, size);
  std::memcpy(into, &value, std::min(size, sizeof value));
}

/// Reads a struct from the game. The members that it was built without keep their defaults. Gives false if the struct
/// did not come from a `coverbake_default_` function.
template <class T>
bool readSized(const T* given, T& defaults) {
  if (given == nullptr || given->size <= sizeof given->size) return false;
  std::memcpy(&defaults, given, std::min<std::size_t>(given->size, sizeof defaults));
  return true;
}

/// Gives nothing if the situation is missing or malformed.
std::optional<coverbake_situation> readSituation(const coverbake_situation* given);

/// The query refers to `memory`. It has no goal, and no damage.
PathQuery fromC(const coverbake_situation& situation, SituationMemory& memory, const coverbake_workspace& workspace);

/// Holds a battle's damage still for as long as a call reads it. There may be no battle.
class BattleReader {
 public:
  explicit BattleReader(coverbake_battle* battle) : battle_(battle) {
    if (battle != nullptr) lock_ = std::shared_lock(battle->mutex);
  }

  const Claims* claims() const { return battle_ != nullptr ? &battle_->claims : nullptr; }
  const Damage* damage() const { return battle_ != nullptr ? &battle_->damage : nullptr; }

 private:
  coverbake_battle* battle_;
  std::shared_lock<std::shared_mutex> lock_;
};

coverbake_point toC(const World& world, const Point& point);

/// Gives the size of the bytes, and writes them if there is room.
inline std::size_t writeBytes(std::span<const std::byte> bytes, void* into, std::size_t capacity) {
  if (into != nullptr && bytes.size() <= capacity) std::memcpy(into, bytes.data(), bytes.size());
  return bytes.size();
}

/// Missing bytes are no bytes, which every reader refuses.
inline std::span<const std::byte> asBytes(const void* bytes, std::size_t size) {
  return {static_cast<const std::byte*>(bytes), isMissing(bytes, size) ? 0 : size};
}

}  // namespace coverbake::c
