// Shares points out among a squad, by branch and bound over each member's best few.
#include "cover/evaluator.hpp"
#include "coverbake/claims.hpp"

namespace coverbake {
namespace {

using namespace runtime;

// Each other member can take one point and overlap its two neighbours.
constexpr std::size_t kOptionsPerMember = 3;

// The first assignment tried is the greedy one, and the rest of these only improve on it.
constexpr std::size_t kMaxTries = 20'000;

// What any cover at all is worth, far above any score.
constexpr double kWorthOfCover = 1e6;

class Assignment {
 public:
  Assignment(const WorldData& world, SquadScratch& memory) : world_(world), memory_(memory) {
    double ceiling = 0;
    for (std::size_t index = memory.members.size(); index-- > 0;) {
      SquadScratch::Member& member = memory.members[index];
      double most = 0;
      for (std::size_t option = member.firstOption; option < member.endOption; ++option)
        most = std::max(most, worth(option));
      member.ceiling = ceiling += most;
    }
  }

  /// Tries the options of this member and all later ones, and leaves the best so far in each `best`.
  void assign(std::size_t index, double total) {
    if (index == memory_.members.size()) {
      if (total <= best_) return;
      best_ = total;
      for (SquadScratch::Member& member : memory_.members) member.best = member.trying;
      return;
    }
    SquadScratch::Member& member = memory_.members[index];
    for (member.trying = member.firstOption; member.trying <= member.endOption; ++member.trying) {
      if (total + member.ceiling <= best_ || (++tries_ > kMaxTries && best_ >= 0)) return;
      if (member.trying == member.endOption)
        assign(index + 1, total);
      else if (isFree(index))
        assign(index + 1, total + worth(member.trying));
    }
  }

 private:
  double worth(std::size_t option) const {
    return kWorthOfCover + std::max<double>(memory_.options[option].score, -kWorthOfCover);
  }

  bool isFree(std::size_t index) const {
    const auto room = [&](const SquadScratch::Member& member) {
      return claimOn(world_, *memory_.options[member.trying].point, NpcId::none);
    };
    const Claim wanted = room(memory_.members[index]);
    const auto earlier = std::span(memory_.members).first(index);
    return std::none_of(earlier.begin(), earlier.end(), [&](const SquadScratch::Member& other) {
      return other.trying != other.endOption && overlap(room(other), wanted);
    });
  }

  const WorldData& world_;
  SquadScratch& memory_;
  double best_ = -1;
  std::size_t tries_ = 0;
};

void listOptions(const World& world, std::span<const CoverQuery> squad, const Claims& claims, Workspace& workspace) {
  SquadScratch& memory = workspace.scratch().squad;
  memory.options.clear();
  memory.terms.clear();
  for (std::size_t i = 0; i < squad.size(); ++i) {
    SquadScratch::Member& member = memory.members[i];
    member.firstOption = memory.options.size();
    const Asker asker{&claims, member.held, kOptionsPerMember * squad.size()};
    for (const Choice& choice : findCover(world, squad[i], asker, workspace.scratch()).choices) {
      memory.options.push_back(choice);
      memory.terms.insert(memory.terms.end(), choice.terms.begin(), choice.terms.end());
    }
    member.endOption = memory.options.size();
  }
  std::size_t first = 0;
  for (Choice& option : memory.options) {
    option.terms = std::span(memory.terms).subspan(first, option.terms.size());
    first += option.terms.size();
  }
}

}  // namespace

std::span<const Choice> assignSquad(const World& world, std::span<const CoverQuery> squad, Claims& claims,
                                    Workspace& workspace) {
  SquadScratch& memory = workspace.scratch().squad;
  memory.members.clear();
  for (const CoverQuery& query : squad) {
    memory.members.push_back({query.held != PointId::none ? query.held : claims.held(query.npc)});
    claims.release(query.npc);
  }
  listOptions(world, squad, claims, workspace);
  Assignment(world.data(), memory).assign(0, 0);

  memory.choices.assign(squad.size(), {});
  const auto take = [&](std::size_t i, std::size_t option) {
    if (memory.choices[i].point == nullptr && option < memory.members[i].endOption &&
        claims.claim(squad[i].npc, world, *memory.options[option].point))
      memory.choices[i] = memory.options[option];
  };
  for (std::size_t i = 0; i < squad.size(); ++i) take(i, memory.members[i].best);
  // Another thread may have taken a point in the meantime.
  for (std::size_t i = 0; i < squad.size(); ++i)
    for (std::size_t option = memory.members[i].firstOption; option < memory.members[i].endOption; ++option)
      take(i, option);
  return memory.choices;
}

}  // namespace coverbake
