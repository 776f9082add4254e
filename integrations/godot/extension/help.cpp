// Writes the help page from the table of methods, so that the two cannot differ.
#include "runtime.hpp"

namespace coverbake::godot {
namespace {

constexpr const char* kBrief = "The coverbake runtime, call for call.";

constexpr const char* kDescription = R"(
This is the C interface of coverbake, on which [CoverRegion3D] and [CoverAgent3D] are built. Use it for what they do not offer. [member CoverRegion3D.runtime] has a region's own. Places are in the space that was baked, which is the region's. Any thread may call it, and calls take turns.
A [b]situation[/b] says who asks, and what is around them. Each key is optional.
- [code]from[/code] is the asker's feet, [code]npc[/code] is its number, and [code]body[/code] is its body's index.
- [code]threats[/code] is an array of [code]{eye, weight, doubt}[/code], with the main one first.
- [code]boxes[/code] is an array of [code]{center, size, yaw}[/code], [code]capsules[/code] of [code]{a, b, radius}[/code], and [code]dangers[/code] of [code]{center, radius}[/code]. A yaw is in degrees.
- [code]open_doors[/code] and [code]locked_doors[/code] are arrays of objects' names, and [code]locked_links[/code] is one of links.
- [code]sight_cost[/code] is the metres of walking that a metre in sight adds, and [code]max_steps[/code] limits the work. [code]dig[/code] lets a route go through diggable ground, and [code]boxes_hide[/code] is true by default.
- [code]blocked[/code] is a [code]func(from, to) -> bool[/code] that overrules the baked file's sight.
The [b]wants[/b] say what to look for. They start from those of a [code]tactic[/code], which is a [enum CoverAgent3D.Tactic]. With [code]lost[/code], they find where an enemy could hide after walking that many metres.
- The search has [code]count[/code], [code]radius[/code], [code]center[/code], [code]slide[/code], [code]fallback[/code], [code]shots_first[/code], [code]weighs_sight[/code] and [code]max_confirmed[/code].
- Staying put has [code]held[/code], [code]move_margin[/code], [code]patience[/code], [code]waited[/code] and [code]waits_for_shot[/code].
- A point must meet [code]need_hidden[/code], [code]need_reachable[/code], [code]need_shot[/code], [code]need_safe_route[/code], [code]need_side_fire[/code], [code]type[/code], [code]actions[/code], [code]surface[/code], [code]max_path[/code], [code]min_protection[/code], [code]min_health[/code], [code]min_range[/code], [code]max_range[/code], [code]min_advance[/code], [code]max_advance[/code] and [code]min_flank[/code]. [code]tags[/code] and [code]without_tags[/code] are arrays of names, and [code]lines_of_fire[/code] is one of capsules.
- Its score has a [code]weight_[/code] for each of [code]shot[/code], [code]certainty[/code], [code]protection[/code], [code]travel[/code], [code]exposure[/code], [code]crowding[/code], [code]advance[/code], [code]flank[/code], [code]off_center[/code], [code]held[/code], [code]favour[/code], [code]bunching[/code], [code]crossfire[/code] and [code]rate[/code].
- [code]path_length[/code] is a [code]func(from, to) -> float[/code] for the game's own navigation, and [code]rate[/code] is a [code]func(pick) -> float[/code] that gives 0 to 1. A negative number from either rejects the point.
These keys, and those of every answer, are the members that [code]coverbake.h[/code] documents.
)";

std::string element(const std::string& name, const std::string& attributes, const std::string& content = {}) {
  return "<" + name + attributes + ">" + content + "</" + name + ">";
}

std::string attribute(const std::string& name, const std::string& value) { return " " + name + "=\"" + value + "\""; }

std::string describe(const Method& method) {
  std::string content = "<return" + attribute("type", method.result.name) + "/>";
  int index = 0;
  for (const auto& [name, type] : method.parameters)
    content += "<param" + attribute("index", std::to_string(index++)) + attribute("name", name) +
               attribute("type", type.name) + "/>";
  return element("method", attribute("name", method.name), content + element("description", {}, method.help));
}

}  // namespace

std::string helpPage() {
  std::string all;
  for (const Method& method : methods()) all += describe(method);
  return element("class", attribute("name", kClassName) + attribute("inherits", "RefCounted"),
                 element("brief_description", {}, kBrief) + element("description", {}, kDescription) +
                     element("methods", {}, all));
}

}  // namespace coverbake::godot
