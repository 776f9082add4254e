#include "runtime.hpp"

#include "answers.hpp"
#include "questions.hpp"

namespace coverbake::godot {
namespace {

using Arguments = std::span<const Value>;

constexpr std::size_t kLongestError = 512;

std::uint32_t index(const Value& value) { return static_cast<std::uint32_t>(value.integer()); }
std::uint64_t id(const Value& value) { return static_cast<std::uint64_t>(value.integer()); }

/// Gives the runtime to a method that uses its workspace or changes its state. The query that is under way holds both.
Runtime& idle(Runtime& runtime) {
  if (runtime.callsUnderWay > 1) throw BadInput("a query's callable may not call this method");
  return runtime;
}

coverbake_world* world(const Runtime& runtime) {
  if (!runtime.world) throw BadInput("no cover is loaded; call load() first");
  return runtime.world.get();
}

coverbake_battle* battle(Runtime& runtime) { return idle(runtime).battle.get(); }
coverbake_workspace* workspace(Runtime& runtime) { return idle(runtime).workspace.get(); }

Question question(Runtime& runtime, const Value& situation) {
  return {world(runtime), runtime.battle.get(), situation};
}

void noteLoss(void* npcs, std::uint64_t npc) { static_cast<Value*>(npcs)->call("append", {npc}); }

Value load(Runtime& runtime, Arguments arguments) {
  const auto bytes = arguments[0].byteView();
  std::array<char, kLongestError> error{};
  idle(runtime).world.reset(coverbake_load_memory(bytes.data(), bytes.size(), nullptr, error.data(), error.size()));
  runtime.battle.reset(coverbake_new_battle(runtime.world.get()));
  return error.data();
}

Value assignSquad(Runtime& runtime, Arguments arguments) {
  const std::vector<Value> askers = arguments[0].items(), wishes = arguments[1].items();
  if (askers.size() != wishes.size()) throw BadInput("each situation needs wants of its own");
  std::deque<Question> members;
  std::vector<const coverbake_situation*> situations;
  std::vector<const coverbake_wants*> wants;
  for (std::size_t i = 0; i < askers.size(); ++i) {
    const Question& member = members.emplace_back(world(runtime), battle(runtime), askers[i], wishes[i]);
    situations.push_back(member.situation());
    wants.push_back(member.wants());
  }
  return toValue(coverbake_assign_squad(world(runtime), situations.data(), wants.data(), members.size(),
                                        battle(runtime), index(arguments[2]), workspace(runtime)));
}

Value pointsWithin(Runtime& runtime, Arguments arguments) {
  std::size_t count = 0;
  const auto* points = coverbake_points_within(world(runtime), arguments[0].vector(), arguments[1].number(),
                                               index(arguments[2]), workspace(runtime), &count);
  return Value::array(std::span(points, count), [](const coverbake_point* point) { return toValue(point); });
}

Value describeLinks(Runtime& runtime, Arguments arguments) {
  const std::uint32_t body = index(arguments[0]);
  std::vector<coverbake_link_detail> links(coverbake_describe_links(world(runtime), body, nullptr, 0));
  coverbake_describe_links(world(runtime), body, links.data(), links.size());
  return Value::array(links, [](const coverbake_link_detail& link) { return toValue(link); });
}

Value releaseVoid(Runtime& runtime, Arguments arguments) {
  std::vector<coverbake_box> boxes;
  for (const Value& box : arguments[0].items()) boxes.push_back(toBox(box));
  Value lost = Value::construct(kArray);
  coverbake_release_void(battle(runtime), boxes.data(), boxes.size(), noteLoss, &lost);
  return lost;
}

Value damage(Runtime& runtime, Arguments arguments) {
  Value lost = Value::construct(kArray);
  const float health =
      coverbake_damage(battle(runtime), arguments[0].text().c_str(), arguments[1].number(), noteLoss, &lost);
  return Value::dictionary({{"health", health}, {"lost", lost}});
}

Value saveDamage(Runtime& runtime, Arguments /*none*/) {
  std::vector<std::uint8_t> bytes(coverbake_save_damage(battle(runtime), nullptr, 0));
  coverbake_save_damage(battle(runtime), bytes.data(), bytes.size());
  return Value::bytes(bytes);
}

Value draw(Runtime& runtime, Arguments arguments) {
  std::vector<coverbake_vec3> ends;
  const auto addLine = [](void* all, const coverbake_vec3* from, const coverbake_vec3* to, std::uint32_t,
                          std::uint32_t) {
    for (const coverbake_vec3* end : {from, to}) static_cast<std::vector<coverbake_vec3>*>(all)->push_back(*end);
  };
  coverbake_draw(world(runtime), arguments[0].vector(), arguments[1].number(), index(arguments[2]), index(arguments[3]),
                 addLine, &ends);
  return Value::vectors(ends);
}

}  // namespace

const std::vector<Method>& methods() {
  static const std::vector<Method> kMethods{
      {"load",
       {{"bytes", kBytes}},
       kString,
       "Loads the bytes of a [code].cover[/code] file, with no claims and no damage. Returns why it could not, or an "
       "empty string.",
       load},
      {"find_body",
       {{"name", kString}},
       kInt,
       "Returns the index of the body that has this name, or -1.",
       [](Runtime& self, Arguments with) -> Value { return coverbake_find_body(world(self), with[0].text().c_str()); }},
      {"find_tag",
       {{"name", kString}},
       kInt,
       "Returns the bit that stands for this tag among a point's tags, or 0.",
       [](Runtime& self, Arguments with) -> Value { return coverbake_find_tag(world(self), with[0].text().c_str()); }},

      {"find_point",
       {{"id", kInt}},
       kDictionary,
       "Returns the baked point that has this id, or an empty dictionary.",
       [](Runtime& self, Arguments with) {
         return toValue(coverbake_find_point(world(self), id(with[0]), workspace(self)));
       }},
      {"points_within",
       {{"place", kVector}, {"radius", kFloat}, {"body", kInt}},
       kArray,
       "Returns the baked points within a straight distance, nearest first.",
       pointsWithin},
      {"slide",
       {{"place", kVector}, {"radius", kFloat}, {"body", kInt}, {"line", kInt}, {"leftward", kFloat}},
       kDictionary,
       "Finds the nearest place on that cover line, or on any if [param line] is 0, and moves [param leftward] metres "
       "along it. Returns an empty dictionary if there is none within [param radius].",
       [](Runtime& self, Arguments with) {
         return toValue(coverbake_slide(world(self), with[0].vector(), with[1].number(), index(with[2]), id(with[3]),
                                        with[4].number(), workspace(self)));
       }},
      {"describe_links", {{"body", kInt}}, kArray, "Returns the links that a body can take.", describeLinks},

      {"choose_cover",
       {{"situation", kDictionary}, {"wants", kDictionary}},
       kDictionary,
       "Chooses cover, and claims nothing. Returns a [code]status[/code], the [code]picks[/code] with the best first, "
       "and how many points were [code]rejected[/code] for each reason.",
       [](Runtime& self, Arguments with) {
         const Question asked(world(self), battle(self), with[0], with[1]);
         return toValue(coverbake_choose_cover(world(self), asked.situation(), asked.wants(), workspace(self)));
       }},
      {"assign_squad",
       {{"situations", kArray}, {"wants", kArray}, {"max_steps", kInt}},
       kDictionary,
       "Chooses and claims for a squad at once. The answer has a pick for each member, which is empty if it got "
       "nothing. A limit of 0 is none.",
       assignSquad},
      {"check_cover",
       {{"situation", kDictionary}, {"point", kInt}, {"posture", kInt}, {"slide", kBool}},
       kDictionary,
       "Judges a body at the place that it has claimed by that point. The posture is 0 for crouched, 1 for standing "
       "and 2 for lying. Returns a pick that says whether it is [code]compromised[/code].",
       [](Runtime& self, Arguments with) {
         return toValue(coverbake_check_cover(world(self), question(self, with[0]).situation(), id(with[1]),
                                              index(with[2]), static_cast<int>(with[3].integer()), workspace(self)));
       }},
      {"test_sight",
       {{"situation", kDictionary}, {"from", kVector}, {"to", kVector}},
       kInt,
       "Tests a line, and returns a [enum CoverRegion3D.Sight].",
       [](Runtime& self, Arguments with) -> Value {
         return coverbake_test_sight(world(self), question(self, with[0]).situation(), with[1].vector(),
                                     with[2].vector());
       }},

      {"claim",
       {{"npc", kInt}, {"pick", kDictionary}},
       kBool,
       "Moves an NPC's claim to a pick. Returns false if another NPC got there first.",
       [](Runtime& self, Arguments with) -> Value {
         const coverbake_choice choice = toChoice(with[1]);
         return coverbake_claim(battle(self), id(with[0]), &choice) != 0;
       }},
      {"release",
       {{"npc", kInt}},
       kVoid,
       "Gives up an NPC's claim.",
       [](Runtime& self, Arguments with) {
         coverbake_release(battle(self), id(with[0]));
         return Value();
       }},
      {"held",
       {{"npc", kInt}},
       kInt,
       "Returns the id of the point that an NPC holds, or 0.",
       [](Runtime& self, Arguments with) -> Value { return coverbake_held(battle(self), id(with[0])); }},
      {"release_void",
       {{"boxes", kArray}},
       kArray,
       "Releases the claims whose points are disabled or under one of the boxes, and returns their NPCs.",
       releaseVoid},
      {"damage",
       {{"object", kString}, {"amount", kFloat}},
       kDictionary,
       "Damages an object. Returns the [code]health[/code] that is left, and the NPCs that have [code]lost[/code] "
       "their claims.",
       damage},
      {"repair",
       {{"object", kString}},
       kVoid,
       "Makes an object whole again.",
       [](Runtime& self, Arguments with) {
         coverbake_repair(battle(self), with[0].text().c_str());
         return Value();
       }},
      {"save_damage", {}, kBytes, "Returns all damage, for a saved game.", saveDamage},
      {"load_damage",
       {{"bytes", kBytes}},
       kBool,
       "Restores saved damage. Returns false, and changes nothing, if the bytes are not that.",
       [](Runtime& self, Arguments with) -> Value {
         const auto bytes = with[0].byteView();
         return coverbake_load_damage(battle(self), bytes.data(), bytes.size()) != 0;
       }},

      {"find_route",
       {{"situation", kDictionary}, {"to", kVector}},
       kDictionary,
       "Finds the cheapest way, which keeps out of the threats' sight where that pays. Returns its "
       "[code]status[/code], its [code]corners[/code], and its [code]crossings[/code] of doors, links and diggable "
       "ground.",
       [](Runtime& self, Arguments with) {
         return toValue(
             coverbake_find_route(world(self), question(self, with[0]).situation(), with[1].vector(), workspace(self)));
       }},
      {"resume_route",
       {{"max_steps", kInt}},
       kDictionary,
       "Goes on with the last route, if that was [code]limited[/code].",
       [](Runtime& self, Arguments with) { return toValue(coverbake_resume_route(workspace(self), index(with[0]))); }},
      {"nearest_ground",
       {{"place", kVector}, {"radius", kFloat}, {"body", kInt}},
       kVector,
       "Returns the nearest place on the navmesh, or [constant Vector3.INF] if there is none within [param radius].",
       [](Runtime& self, Arguments with) -> Value {
         constexpr float kInfinity = std::numeric_limits<float>::infinity();
         coverbake_vec3 ground{kInfinity, kInfinity, kInfinity};
         coverbake_nearest_ground(world(self), with[0].vector(), with[1].number(), index(with[2]), workspace(self),
                                  &ground);
         return ground;
       }},
      {"walk_straight",
       {{"situation", kDictionary}, {"to", kVector}},
       kDictionary,
       "Walks straight toward a place. Returns a route's [code]status[/code], and the [code]position[/code] where the "
       "walk ends.",
       [](Runtime& self, Arguments with) {
         coverbake_vec3 end{};
         const char* status = coverbake_walk_straight(world(self), question(self, with[0]).situation(),
                                                      with[1].vector(), workspace(self), &end);
         return toValue(status, end);
       }},
      {"random_reachable",
       {{"situation", kDictionary}, {"metres", kFloat}, {"seed", kInt}},
       kDictionary,
       "Returns a route's [code]status[/code], and a [code]position[/code] that is at most that far to walk. One seed "
       "gives one place.",
       [](Runtime& self, Arguments with) {
         coverbake_vec3 end{};
         const char* status = coverbake_random_reachable(world(self), question(self, with[0]).situation(),
                                                         with[1].number(), id(with[2]), workspace(self), &end);
         return toValue(status, end);
       }},
      {"draw",
       {{"center", kVector}, {"radius", kFloat}, {"body", kInt}, {"layers", kInt}},
       kVectors,
       "Returns the two ends of each line of a debug drawing. The layers are bits: 1 for the navmesh's edges, 2 for "
       "its polygons, 4 for links, 8 for points, 16 for muzzles, 32 for cover lines and 64 for what stops sight.",
       draw},
  };
  return kMethods;
}

}  // namespace coverbake::godot
