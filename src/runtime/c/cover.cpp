// The C interface: choosing and checking cover.
#include "c/handles.hpp"

using namespace coverbake;
using namespace coverbake::c;

namespace {

static_assert(COVERBAKE_RETREAT == static_cast<int>(Tactic::retreat));
static_assert(COVERBAKE_OVER == static_cast<int>(Side::over));
static_assert(COVERBAKE_REFUGE_OPEN == static_cast<int>(Refuge::open));
static_assert(COVERBAKE_REJECTED_ENDANGERED + 1 == kRejections);
static_assert(COVERBAKE_LYING == static_cast<int>(Stance::prone));

constexpr coverbake_answer kInvalidAnswer{"invalid"};

/// Calls `pair` with each member of the wants that is a plain copy of one of the query's, and with that one.
template <class Wants, class Query, class Pair>
void pairMembers(Wants& wants, Query& query, const Pair& pair) {
  pair(wants.count, query.count);
  pair(wants.radius, query.radius);
  pair(wants.shots_first, query.shotsFirst);
  pair(wants.waits_for_shot, query.waitsForShot);
  pair(wants.slide, query.slide);
  pair(wants.fallback, query.fallback);
  pair(wants.max_confirmed, query.maxConfirmed);
  pair(wants.move_margin, query.moveMargin);
  pair(wants.held, query.held);
  pair(wants.patience, query.patience);

  auto& needs = query.needs;
  pair(wants.need_hidden, needs.hidden);
  pair(wants.need_reachable, needs.reachable);
  pair(wants.need_shot, needs.shot);
  pair(wants.need_safe_route, needs.safeRoute);
  pair(wants.need_side_fire, needs.sideFire);
  pair(wants.actions, needs.actions);
  pair(wants.tags, needs.tags);
  pair(wants.without_tags, needs.withoutTags);
  pair(wants.min_protection, needs.minProtection);
  pair(wants.min_health, needs.minHealth);
  pair(wants.min_range, needs.minRange);
  pair(wants.max_range, needs.maxRange);
  pair(wants.min_advance, needs.minAdvance);
  pair(wants.max_advance, needs.maxAdvance);
  pair(wants.min_flank, needs.minFlank);

  auto& weights = query.weights;
  pair(wants.weight_shot, weights.shot);
  pair(wants.weight_certainty, weights.certainty);
  pair(wants.weight_protection, weights.protection);
  pair(wants.weight_travel, weights.travel);
  pair(wants.weight_exposure, weights.exposure);
  pair(wants.weight_crowding, weights.crowding);
  pair(wants.weight_advance, weights.advance);
  pair(wants.weight_flank, weights.flank);
  pair(wants.weight_off_center, weights.offCenter);
  pair(wants.weight_held, weights.held);
  pair(wants.weight_favour, weights.favour);
  pair(wants.weight_bunching, weights.bunching);
  pair(wants.weight_crossfire, weights.crossfire);
}

coverbake_wants wantsOf(const CoverQuery& query) {
  coverbake_wants wants{.weighs_sight = query.sightCost > 0,
                        .type = COVERBAKE_ANY_TYPE,
                        .max_path = query.needs.maxPath.value_or(-1),
                        .weight_rate = 1,
                        .waited = query.waited.value_or(-1)};
  pairMembers(wants, query, []<class To>(To& to, const auto& from) { to = static_cast<To>(from); });
  return wants;
}

/// Fills in `into`, all but its terms. It must stay where it is, since the pick refers to the point beside it.
void flatten(const World& world, const Choice& choice, Pick& into) {
  const bool empty = choice.point == nullptr && choice.refuge != Refuge::open;
  into.pick = {.choice = {.position = toC(choice.position),
                          .facing = toC(choice.facing),
                          .muzzle = toC(choice.side || choice.point == nullptr ? choice.muzzle : Vec3{}),
                          .action = choice.action,
                          .target = static_cast<std::uint32_t>(choice.target),
                          .score = choice.score,
                          .path_length = choice.pathLength,
                          .protection = choice.protection,
                          .health = choice.health,
                          .object = ""},
               .refuge = static_cast<std::uint32_t>(empty ? Refuge{COVERBAKE_REFUGE_NONE} : choice.refuge),
               .side = static_cast<std::uint32_t>(choice.side.value_or(Side{COVERBAKE_NO_SIDE})),
               .confirmed = choice.confirmed,
               .hidden = choice.hidden,
               .shot = choice.shot,
               .exposed = choice.exposed};
  if (choice.point == nullptr) return;
  const coverbake_point& point = into.point = toC(world, *choice.point);
  into.pick.point = &point;
  coverbake_choice& flat = into.pick.choice;
  flat.id = point.id;
  flat.actions = point.actions;
  flat.tags = point.tags;
  flat.high = point.type == COVERBAKE_HIGH;
  flat.body = point.body;
  flat.object = point.object;
}

const coverbake_answer* keep(const World& world, const Answer& answer, AnswerMemory& memory) {
  memory.terms.clear();
  for (const Choice& choice : answer.choices)
    for (const Term& term : choice.terms) memory.terms.push_back({toC(term.name), term.score});
  memory.picks.resize(answer.choices.size());
  memory.pointers.clear();
  const coverbake_term* terms = memory.terms.data();
  for (const Choice& choice : answer.choices) {
    Pick& each = memory.picks[memory.pointers.size()];
    flatten(world, choice, each);
    each.pick.terms = std::exchange(terms, terms + choice.terms.size());
    each.pick.term_count = choice.terms.size();
    memory.pointers.push_back(&each.pick);
  }
  memory.rejected = answer.rejected;
  memory.answer = {toC(toString(answer.status)),
                   memory.pointers.data(),
                   memory.pointers.size(),
                   memory.rejected.data(),
                   memory.rejected.size(),
                   answer.limited,
                   answer.steps};
  return &memory.answer;
}

void addCallbacks(Member& member, CoverQuery& query) {
  const auto unlessNegative = [](float value) { return value < 0 ? std::nullopt : std::optional(value); };
  if (member.situation.blocked != nullptr)
    query.blocked = [&member](Vec3 from, Vec3 to) {
      const std::array ends{toC(from), toC(to)};
      return member.situation.blocked(member.situation.user, &ends[0], &ends[1]) != 0;
    };
  if (member.wants.path_length != nullptr)
    query.pathLength = [&member, unlessNegative](Vec3 from, const Point& to) {
      const std::array ends{toC(from), toC(to.position)};
      return unlessNegative(member.wants.path_length(member.situation.user, &ends[0], &ends[1]));
    };
  if (member.wants.rate == nullptr) return;
  member.criterion = {"rate", member.wants.weight_rate, [&member, unlessNegative](const Choice& choice) {
                        Pick rated;
                        flatten(*member.world, choice, rated);
                        return unlessNegative(member.wants.rate(member.situation.user, &rated.pick));
                      }};
  query.criteria = {&member.criterion, 1};
}

/// Makes the workspace's queries, which have no claims or damage yet. Gives false if a member is malformed.
bool prepare(const World& world, const coverbake_situation* const* situations, const coverbake_wants* const* wants,
             std::size_t count, coverbake_workspace& workspace) {
  if (workspace.members.size() < count) workspace.members.resize(count);
  workspace.queries.clear();
  for (std::size_t i = 0; i < count; ++i) {
    Member& member = workspace.members[i];
    const auto situation = readSituation(situations[i]);
    member.wants = wantsOf({});
    if (!situation || !readSized(wants[i], member.wants) || member.wants.type > COVERBAKE_ANY_TYPE ||
        isMissing(member.wants.lines_of_fire, member.wants.line_of_fire_count))
      return false;
    member.situation = *situation;
    member.world = &world;

    const PathQuery around = fromC(*situation, member.memory, workspace);
    const coverbake_wants& wanted = member.wants;
    CoverQuery& query = workspace.queries.emplace_back(
        CoverQuery{.from = around.from,
                   .threats = around.threats,
                   .body = around.body,
                   .npc = NpcId{situation->npc},
                   .obstacles = around.obstacles,
                   .linesOfFire = copy(wanted.lines_of_fire, wanted.line_of_fire_count, member.memory.linesOfFire),
                   .threatDetails = around.threatDetails,
                   .sightCost = wanted.weighs_sight != 0 ? around.sightCost : 0,
                   .limit = around.limit});
    pairMembers(wanted, query, []<class To>(const auto& from, To& to) { to = static_cast<To>(from); });
    if (wanted.center != nullptr) query.center = fromC(*wanted.center);
    if (wanted.type != COVERBAKE_ANY_TYPE) query.needs.type = static_cast<CoverType>(wanted.type);
    if (wanted.surface != nullptr) query.needs.surface = nameId(wanted.surface);
    if (!(wanted.max_path < 0)) query.needs.maxPath = wanted.max_path;
    if (!(wanted.waited < 0)) query.waited = wanted.waited;
    addCallbacks(member, query);
  }
  return true;
}

}  // namespace

void coverbake_default_wants(coverbake_wants* wants, size_t size, uint32_t tactic) {
  // Every call refuses the wants of a tactic that does not exist, by their type.
  const coverbake_wants refused{.type = COVERBAKE_ANY_TYPE + 1};
  writeSized(tactic <= COVERBAKE_RETREAT ? wantsOf(makeQuery(static_cast<Tactic>(tactic), {}, {})) : refused, wants,
             size);
}

void coverbake_default_search(coverbake_wants* wants, size_t size, float metres) {
  writeSized(wantsOf(makeSearchQuery({}, {}, metres)), wants, size);
}

const coverbake_answer* coverbake_choose_cover(const coverbake_world* world, const coverbake_situation* situation,
                                               const coverbake_wants* wants, coverbake_workspace* workspace) {
  if (world == nullptr || workspace == nullptr || !prepare(world->world, &situation, &wants, 1, *workspace))
    return &kInvalidAnswer;
  const BattleReader battle(workspace->members[0].situation.battle);
  CoverQuery& query = workspace->queries[0];
  query.claims = battle.claims();
  query.damage = battle.damage();
  return keep(world->world, findCover(world->world, query, workspace->workspace), workspace->chosen);
}

const coverbake_answer* coverbake_assign_squad(const coverbake_world* world,
                                               const coverbake_situation* const* situations,
                                               const coverbake_wants* const* wants, size_t member_count,
                                               coverbake_battle* battle, uint32_t max_steps,
                                               coverbake_workspace* workspace) {
  if (world == nullptr || situations == nullptr || wants == nullptr || battle == nullptr || workspace == nullptr ||
      !prepare(world->world, situations, wants, member_count, *workspace))
    return &kInvalidAnswer;
  const BattleReader reader(battle);
  for (CoverQuery& query : workspace->queries) query.damage = reader.damage();
  const SquadAnswer squad = assignSquad(world->world, workspace->queries, battle->claims, workspace->workspace,
                                        {max_steps, &workspace->cancelled});
  CoverStatus status = squad.limited ? CoverStatus::searchLimit : CoverStatus::noneSuitable;
  if (std::ranges::any_of(squad.choices, &Choice::point)) status = CoverStatus::found;
  return keep(world->world, {status, squad.choices, {}, squad.limited, squad.steps}, workspace->assigned);
}

const coverbake_pick* coverbake_check_cover(const coverbake_world* world, const coverbake_situation* situation,
                                            uint64_t point, uint32_t stance, int slide,
                                            coverbake_workspace* workspace) {
  coverbake_wants wants;
  coverbake_default_wants(&wants, sizeof wants, COVERBAKE_TAKE_COVER);
  wants.slide = slide != 0;
  if (world == nullptr || workspace == nullptr || stance > COVERBAKE_LYING ||
      !prepare(world->world, &situation, std::array{&wants}.data(), 1, *workspace))
    return nullptr;
  const BattleReader battle(workspace->members[0].situation.battle);
  CoverQuery& query = workspace->queries[0];
  query.claims = battle.claims();
  query.damage = battle.damage();
  const CoverCheck check =
      checkCover(world->world, query, PointId{point}, static_cast<Stance>(stance), workspace->workspace);
  if (check.choice.point == nullptr) return nullptr;
  flatten(world->world, check.choice, workspace->checked);
  workspace->checked.pick.compromised = check.compromised();
  return &workspace->checked.pick;
}
