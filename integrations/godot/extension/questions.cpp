#include "questions.hpp"

#include <algorithm>

#include "answers.hpp"

namespace coverbake::godot {
namespace {

/// Reads a dictionary key by key. A key that is absent leaves its member as it is.
class Fields {
 public:
  Fields(const char* what, const Value& dictionary) : what_(what), dictionary_(dictionary) {
    dictionary.expect(kDictionary);
    size_ = dictionary.size();
  }

  template <std::invocable<Value> Use>
  Fields& with(const char* key, const Use& use) try {
    if (found_.size() == size_) return *this;
    if (const std::optional<Value> value = dictionary_.find(key)) {
      found_.emplace_back(key);
      use(*value);
    }
    return *this;
  } catch (const BadInput& error) {
    throw BadInput(std::string("in \"") + key + "\" of " + what_ + ": " + error.what());
  }

  template <std::integral Integer>
  Fields& read(const char* key, Integer& into) {
    return with(key, [&](const Value& value) { into = static_cast<Integer>(value.integer()); });
  }
  Fields& read(const char* key, float& into) {
    return with(key, [&](const Value& value) { into = value.number(); });
  }
  Fields& read(const char* key, coverbake_vec3& into) {
    return with(key, [&](const Value& value) { into = value.vector(); });
  }
  Fields& readCallable(const char* key, Value& into) {
    return with(key, [&](const Value& value) {
      value.expect(kCallable);
      into = value;
    });
  }

  /// Keeps the list in `items`, and points a struct's two members at it.
  template <class Item, class Convert>
  Fields& readList(const char* key, const Convert& convert, std::vector<Item>& items, const Item*& first,
                   std::size_t& count) {
    return with(key, [&](const Value& list) {
      for (const Value& item : list.items()) items.push_back(convert(item));
      first = items.data();
      count = items.size();
    });
  }

  void refuseOtherKeys() const {
    if (found_.size() == size_) return;
    for (const Value& key : dictionary_.call("keys").items())
      if (std::ranges::count(found_, key.text()) == 0)
        throw BadInput("\"" + key.text() + "\" is no key of " + what_ + "; the help of CoverRuntime lists them");
  }

 private:
  const char* what_;
  const Value& dictionary_;
  std::size_t size_ = 0;
  std::vector<std::string_view> found_;
};

coverbake_threat toThreat(const Value& value) {
  coverbake_threat threat{.weight = 1};
  Fields("a threat", value)
      .read("eye", threat.eye)
      .read("weight", threat.weight)
      .read("doubt", threat.doubt)
      .refuseOtherKeys();
  return threat;
}

coverbake_capsule toCapsule(const Value& value) {
  coverbake_capsule capsule{};
  Fields("a capsule", value).read("a", capsule.a).read("b", capsule.b).read("radius", capsule.radius).refuseOtherKeys();
  return capsule;
}

coverbake_danger toDanger(const Value& value) {
  coverbake_danger danger{};
  Fields("a danger", value).read("center", danger.center).read("radius", danger.radius).refuseOtherKeys();
  return danger;
}

coverbake_link toLink(const Value& value) {
  coverbake_link link{};
  Fields("a link", value).read("from", link.from).read("to", link.to);
  return link;
}

/// Nothing may be thrown through the runtime, so a callable that gives no number rejects its point.
float numberOrRejection(const Value& result) { return result.isNumber() ? result.number() : -1; }

}  // namespace

coverbake_box toBox(const Value& box) {
  coverbake_box read{};
  Fields("a box", box).read("center", read.center).read("size", read.size).read("yaw", read.yaw).refuseOtherKeys();
  return read;
}

coverbake_choice toChoice(const Value& pick) {
  coverbake_choice choice{};
  Fields("a pick", pick).read("id", choice.id).read("position", choice.position).read("body", choice.body);
  return choice;
}

Question::Question(const coverbake_world* world, coverbake_battle* battle, const Value& situation) : world_(world) {
  readSituation(situation);
  situation_.battle = battle;
  setCallbacks();
}

Question::Question(const coverbake_world* world, coverbake_battle* battle, const Value& situation, const Value& wants)
    : Question(world, battle, situation) {
  readWants(wants);
  setCallbacks();
}

const char* Question::keep(const Value& text) { return texts_.emplace_back(text.text()).c_str(); }

void Question::readSituation(const Value& situation) {
  coverbake_situation& into = situation_;
  coverbake_default_situation(&into, sizeof into);
  const auto toName = [this](const Value& name) { return keep(name); };
  Fields fields("a situation", situation);
  fields.read("from", into.from).read("npc", into.npc).read("body", into.body);
  fields.readList("threats", toThreat, threats_, into.threats, into.threat_count);
  fields.readList("boxes", toBox, boxes_, into.obstacles.boxes, into.obstacles.box_count);
  fields.readList("capsules", toCapsule, capsules_, into.obstacles.capsules, into.obstacles.capsule_count);
  fields.readList("dangers", toDanger, dangers_, into.dangers, into.danger_count);
  fields.readList("open_doors", toName, openDoors_, into.open_doors, into.open_door_count);
  fields.readList("locked_doors", toName, lockedDoors_, into.locked_doors, into.locked_door_count);
  fields.readList("locked_links", toLink, lockedLinks_, into.locked_links, into.locked_link_count);
  fields.read("sight_cost", into.sight_cost).read("max_steps", into.max_steps);
  fields.read("boxes_hide", into.boxes_hide).read("dig", into.dig).readCallable("blocked", blocked_);
  fields.refuseOtherKeys();
}

void Question::readWants(const Value& wants) {
  coverbake_wants& into = wants_;
  Fields fields("the wants", wants);
  std::uint32_t tactic = COVERBAKE_TAKE_COVER;
  fields.read("tactic", tactic);
  if (tactic > COVERBAKE_RETREAT) throw BadInput("the tactic is none of CoverAgent3D.Tactic");
  coverbake_default_wants(&into, sizeof into, tactic);
  fields.with("lost", [&](const Value& metres) { coverbake_default_search(&into, sizeof into, metres.number()); });

#define MEMBER(name) read(#name, into.name)
  fields.MEMBER(radius).MEMBER(waited).MEMBER(count).MEMBER(shots_first).MEMBER(waits_for_shot).MEMBER(slide);
  fields.MEMBER(fallback).MEMBER(weighs_sight).MEMBER(max_confirmed).MEMBER(move_margin).MEMBER(held).MEMBER(patience);
  fields.MEMBER(need_hidden).MEMBER(need_reachable).MEMBER(need_shot).MEMBER(need_safe_route).MEMBER(need_side_fire);
  fields.MEMBER(type).MEMBER(actions).MEMBER(max_path).MEMBER(min_protection).MEMBER(min_health).MEMBER(min_range);
  fields.MEMBER(max_range).MEMBER(min_advance).MEMBER(max_advance).MEMBER(min_flank);
  fields.MEMBER(weight_shot).MEMBER(weight_certainty).MEMBER(weight_protection).MEMBER(weight_travel);
  fields.MEMBER(weight_exposure).MEMBER(weight_crowding).MEMBER(weight_advance).MEMBER(weight_flank);
  fields.MEMBER(weight_off_center).MEMBER(weight_held).MEMBER(weight_favour).MEMBER(weight_bunching);
  fields.MEMBER(weight_crossfire).MEMBER(weight_rate);
#undef MEMBER

  fields.with("center", [&](const Value& center) { into.center = &(center_ = center.vector()); });
  fields.with("surface", [&](const Value& surface) { into.surface = keep(surface); });
  fields.with("tags", [&](const Value& names) {
    // No point has a tag that the level lacks, and none has every bit.
    for (const Value& name : names.items()) {
      const std::uint64_t bit = coverbake_find_tag(world_, keep(name));
      into.tags |= bit != 0 ? bit : ~std::uint64_t{0};
    }
  });
  fields.with("without_tags", [&](const Value& names) {
    for (const Value& name : names.items()) into.without_tags |= coverbake_find_tag(world_, keep(name));
  });
  fields.readList("lines_of_fire", toCapsule, linesOfFire_, into.lines_of_fire, into.line_of_fire_count);
  fields.readCallable("path_length", pathLength_).readCallable("rate", rate_).refuseOtherKeys();
}

void Question::setCallbacks() {
  situation_.user = this;
  if (blocked_.is(kCallable))
    situation_.blocked = [](void* user, const coverbake_vec3* from, const coverbake_vec3* to) {
      const Value result = static_cast<Question*>(user)->blocked_.call("call", {*from, *to});
      return result.is(kBool) ? static_cast<int>(result.integer()) : 0;
    };
  if (pathLength_.is(kCallable))
    wants_.path_length = [](void* user, const coverbake_vec3* from, const coverbake_vec3* to) {
      return numberOrRejection(static_cast<Question*>(user)->pathLength_.call("call", {*from, *to}));
    };
  if (rate_.is(kCallable))
    wants_.rate = [](void* user, const coverbake_pick* pick) {
      return numberOrRejection(static_cast<Question*>(user)->rate_.call("call", {toValue(pick)}));
    };
}

}  // namespace coverbake::godot
