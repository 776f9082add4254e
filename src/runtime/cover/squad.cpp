// Lists each member's options, shares them out, and moves all the claims in one step.
#include "cover/find_cover.hpp"
#include "cover/rooms.hpp"

namespace coverbake {
namespace {

using namespace runtime;

/// Each other member can take one point and overlap its two neighbours.
constexpr std::size_t kOptionsPerMember = 3;

/// A pair or a trio needs a few more options than that, to get out of each other's fire.
constexpr std::size_t kLeastOptions = 12;

// The first assignment that is tried is the greedy one, and the rest only improve on it.
constexpr std::size_t kMaxTries = 2'000;

class SquadCall {
 public:
  SquadCall(const World& world, std::span<const CoverQuery> squad, Claims& claims, Scratch& scratch,
            const WorkLimit& limit)
      : world_(world),
        squad_(squad),
        claims_(claims),
        scratch_(scratch),
        memory_(scratch.squad),
        cancel_(limit.cancel),
        effort_(limit, kUnlimited) {}

  SquadAnswer run() {
    listOptions();
    assign(memory_.members, memory_.options, kMaxTries, effort_);
    commit();
    return {memory_.choices, limited_ || effort_.exhausted(), effort_.spent()};
  }

 private:
  void listOptions() {
    memory_.members.clear();
    memory_.options.clear();
    memory_.terms.clear();
    memory_.choices.assign(squad_.size(), {});
    for (std::size_t i = 0; i < squad_.size(); ++i) {
      const std::size_t first = memory_.options.size();
      addOptions(i);
      memory_.members.push_back({first, memory_.options.size()});
    }
    std::size_t first = 0;
    for (Option& option : memory_.options) {
      option.choice.terms = std::span(memory_.terms).subspan(first, option.choice.terms.size());
      first += option.choice.terms.size();
    }
  }

  void addOptions(std::size_t index) {
    const CoverQuery& query = squad_[index];
    // The members that are left, and the assignment, each get an equal part of the steps that are left.
    const Asker asker{&claims_,
                      query.held,
                      std::max(kOptionsPerMember * squad_.size(), kLeastOptions),
                      squad_,
                      effort_.left() / (squad_.size() - index + 1),
                      cancel_};
    const Answer answer = findCover(world_, query, asker, scratch_);
    effort_.spend(answer.steps);
    limited_ = limited_ || answer.limited;
    const auto loss = [](float weight) { return std::max(0.0F, -weight); };
    for (const Choice& choice : answer.choices) {
      if (choice.point == nullptr) {
        memory_.choices[index] = choice;  // A firing position takes no point.
        continue;
      }
      memory_.options.push_back({choice, claimOn(world_.data(), choice, query.npc),
                                 choice.side ? query.threats[choice.target] : Vec3{}, loss(query.weights.bunching),
                                 loss(query.weights.crossfire)});
      memory_.terms.insert(memory_.terms.end(), choice.terms.begin(), choice.terms.end());
    }
  }

  void commit() {
    detail::LockedClaims locked(claims_);
    for (std::size_t i = 0; i < squad_.size(); ++i) {
      const Member& member = memory_.members[i];
      // A member whose query was cut short before it found anything keeps what it has.
      if (limited_ && member.firstOption == member.endOption) continue;
      // One that stays at its point goes on counting how long it has waited there.
      const std::optional<Claim> old = locked.release(squad_[i].npc);
      for (Option& option :
           std::span(memory_.options).subspan(member.firstOption, member.endOption - member.firstOption))
        if (old && option.room.point == old->point) option.room.answersWithoutShot = old->answersWithoutShot;
    }
    const auto take = [&](std::size_t i, std::size_t option) {
      if (memory_.choices[i].point == nullptr && option < memory_.members[i].endOption &&
          locked.take(memory_.options[option].room))
        memory_.choices[i] = memory_.options[option].choice;
    };
    for (std::size_t i = 0; i < squad_.size(); ++i) take(i, memory_.members[i].best);
    // Another thread may have taken a free point since the queries.
    for (std::size_t i = 0; i < squad_.size(); ++i)
      for (std::size_t option = memory_.members[i].firstOption; option < memory_.members[i].endOption; ++option)
        take(i, option);
  }

  const World& world_;
  std::span<const CoverQuery> squad_;
  Claims& claims_;
  Scratch& scratch_;
  SquadScratch& memory_;
  const std::atomic<bool>* cancel_;
  Effort effort_;
  bool limited_ = false;
};

}  // namespace

SquadAnswer assignSquad(const World& world, std::span<const CoverQuery> squad, Claims& claims, Workspace& workspace,
                        const WorkLimit& limit) {
  return SquadCall(world, squad, claims, workspace.scratch(), limit).run();
}

}  // namespace coverbake
