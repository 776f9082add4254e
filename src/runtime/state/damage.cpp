#include "coverbake/damage.hpp"

#include "core/bytes.hpp"
#include "core/world_data.hpp"

namespace coverbake {
namespace {

constexpr std::uint32_t kSaveTag = 0x31474d44;  // "DMG1": the last byte is the version.
constexpr std::size_t kWoundBytes = 40;

/// A point that has lost the objects that hid this share of the body is no longer cover.
constexpr float kFatalShare = 0.25F;

const Object* findObject(const World& world, NameId name) {
  const auto& objects = world.data().catalogue->objects;
  const auto found =
      std::partition_point(objects.begin(), objects.end(), [name](const auto& object) { return object.name < name; });
  return found != objects.end() && found->name == name ? &*found : nullptr;
}

}  // namespace

const Damage::Wound* Damage::find(NameId object) const {
  const auto found =
      std::partition_point(wounds_.begin(), wounds_.end(), [object](const Wound& w) { return w.object < object; });
  return found != wounds_.end() && found->object == object ? &*found : nullptr;
}

void Damage::listRuins() {
  ruins_.clear();
  destroyed_.clear();
  for (const Wound& wound : wounds_) {
    if (wound.health != 0) continue;
    destroyed_.push_back(wound.object);
    ruins_.push_back(wound.bounds);
  }
}

Damage::Outcome Damage::apply(const World& world, NameId object, float amount) {
  const Object* whole = findObject(world, object);
  const float before = health(world, object);
  const bool fatal = amount >= before;
  if (whole == nullptr || !(amount > 0) || (before == 0 && find(object) != nullptr) || (std::isinf(before) && !fatal))
    return Outcome::unharmed;

  const float left = fatal ? 0 : before - amount;
  const Wound wound{object, left, fatal ? 1 : std::clamp(1 - left / whole->health, 0.0F, 1.0F), whole->bounds};
  auto at =
      std::partition_point(wounds_.begin(), wounds_.end(), [object](const Wound& w) { return w.object < object; });
  if (at == wounds_.end() || at->object != object) at = wounds_.emplace(at);
  *at = wound;
  if (!fatal) return Outcome::damaged;
  listRuins();
  return Outcome::destroyed;
}

void Damage::repair(NameId object) {
  std::erase_if(wounds_, [object](const Wound& wound) { return wound.object == object; });
  listRuins();
}

float Damage::health(const World& world, NameId object) const {
  if (const Wound* wound = find(object)) return wound->health;
  if (const Object* whole = findObject(world, object)) return whole->health;
  return kInfinity;
}

Condition Damage::condition(const Point& point) const {
  const Wound* main = find(point.object);
  float shielded = 0;
  float weakened = 0;
  float gone = 0;
  for (const Shield& shield : point.shields) {
    shielded += shield.share;
    const Wound* wound = find(shield.object);
    if (wound == nullptr) continue;
    weakened += shield.share * wound->lost;
    gone += wound->health == 0 ? shield.share : 0;
  }
  const float health = main != nullptr ? main->health : point.health;
  if ((main != nullptr && health == 0) || gone >= kFatalShare) return {false, health, 0};
  // A point placed by hand may have an object but no measured shields.
  const float mainLost = main != nullptr ? main->lost : 0;
  return {true, health, point.protection * (1 - (shielded > 0 ? weakened / shielded : mainLost))};
}

std::vector<std::byte> Damage::save() const {
  ByteWriter out;
  out.put(kSaveTag);
  out.putVarint(wounds_.size());
  for (const Wound& wound : wounds_) {
    out.put(wound.object);
    out.put(wound.health);
    out.put(wound.lost);
    out.put(wound.bounds.min);
    out.put(wound.bounds.max);
  }
  out.put(checksum(out.bytes()));
  return out.take();
}

Result<Damage> Damage::load(std::span<const std::byte> bytes) {
  ByteReader in(bytes);
  in.require(in.get<std::uint32_t>() == kSaveTag);
  Damage damage;
  damage.wounds_.resize(in.getCount(kWoundBytes));
  const Wound* last = nullptr;
  for (Wound& wound : damage.wounds_) {
    wound = {
        in.get<NameId>(), in.getFloat(0, kInfinity), in.getFloat(0, 1), {in.getVec3(kInfinity), in.getVec3(kInfinity)}};
    in.require(last == nullptr || last->object < wound.object);
    last = &wound;
  }
  const auto sum = in.get<std::uint64_t>();
  if (!in.done() || sum != checksum(bytes.first(bytes.size() - sizeof sum)))
    return Diagnostic{"bad-saved-damage", "the bytes are not a whole saved damage state",
                      "pass exactly what Damage::save gave"};
  damage.listRuins();
  return damage;
}

}  // namespace coverbake
