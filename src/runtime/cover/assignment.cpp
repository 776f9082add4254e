#include "cover/assignment.hpp"

#include "cover/rooms.hpp"

namespace coverbake::runtime {
namespace {

/// What any cover at all is worth. It is far above any score, so nobody loses cover for the sake of a score.
constexpr double kWorthOfCover = 1e6;

constexpr std::size_t kPairsPerStep = 16;
constexpr int kMaxRounds = 3;  // Of letting each member in turn change its mind.

double worthAlone(const Option& option) {
  constexpr double kLargestScore = kWorthOfCover / 1000;
  return kWorthOfCover + std::clamp<double>(option.choice.score, -kLargestScore, kLargestScore);
}

/// What two members lose by making these choices together.
double frictionOf(const Option& a, const Option& b) {
  const bool crossfire = firesThrough(a.choice, a.target, b.room) || firesThrough(b.choice, b.target, a.room);
  return ((a.bunching + b.bunching) * bunching(a.room, b.room) + (crossfire ? a.crossfire + b.crossfire : 0)) / 2;
}

class Assignment {
 public:
  Assignment(std::span<Member> members, std::span<const Option> options, std::size_t maxTries, Effort& effort)
      : members_(members), options_(options), triesLeft_(maxTries), effort_(effort) {
    double ceiling = 0;
    for (std::size_t index = members.size(); index-- > 0;) {
      double most = 0;
      for (std::size_t option = members[index].firstOption; option < members[index].endOption; ++option)
        most = std::max(most, worthAlone(options[option]));
      members[index].ceiling = ceiling += most;
    }
  }

  /// Tries the options of this member and of all later ones, and leaves the best so far in each `best`.
  void branch(std::size_t index, double total) {
    if (index == members_.size()) {
      if (total <= best_) return;
      best_ = total;
      for (Member& member : members_) member.best = member.trying;
      return;
    }
    Member& member = members_[index];
    for (member.trying = member.firstOption; member.trying <= member.endOption; ++member.trying) {
      if (total + member.ceiling <= best_ || (best_ >= 0 && (triesLeft_ == 0 || effort_.exhausted()))) return;
      triesLeft_ -= triesLeft_ > 0 ? 1 : 0;
      if (const auto worth = worthAmong(member, members_.first(index))) branch(index + 1, total + *worth);
    }
  }

  /// A search that was cut short has varied only the last members. This gives the first ones their turn.
  void improve() {
    for (Member& member : members_) member.trying = member.best;
    bool changed = triesLeft_ == 0;
    for (int round = 0; round < kMaxRounds && std::exchange(changed, false); ++round) {
      for (Member& member : members_) {
        if (effort_.exhausted()) return;
        double most = worthAmong(member, members_).value_or(0);
        for (member.trying = member.firstOption; member.trying < member.endOption; ++member.trying) {
          if (worthAlone(options_[member.trying]) <= most) continue;
          if (const double worth = worthAmong(member, members_).value_or(0); worth > most) {
            most = worth;
            member.best = member.trying;
            changed = true;
          }
        }
        member.trying = member.best;
      }
    }
  }

 private:
  /// What the member's `trying` adds to those of the others. Gives nothing if it overlaps one of them.
  std::optional<double> worthAmong(const Member& member, std::span<const Member> others) {
    if (member.trying == member.endOption) return 0;
    pairs_ += others.size();
    effort_.spend(pairs_ / kPairsPerStep);
    pairs_ %= kPairsPerStep;
    const Option& option = options_[member.trying];
    const auto placed = [&](const Member& other) { return &other != &member && other.trying != other.endOption; };
    for (const Member& other : others)
      if (placed(other) && overlap(option.room, options_[other.trying].room)) return std::nullopt;
    double friction = 0;
    for (const Member& other : others)
      if (placed(other)) friction += frictionOf(option, options_[other.trying]);
    return worthAlone(option) - std::min(friction, kWorthOfCover / 1000);
  }

  std::span<Member> members_;
  std::span<const Option> options_;
  std::size_t triesLeft_, pairs_ = 0;
  Effort& effort_;
  double best_ = -1;
};

}  // namespace

void assign(std::span<Member> members, std::span<const Option> options, std::size_t maxTries, Effort& effort) {
  Assignment assignment(members, options, maxTries, effort);
  assignment.branch(0, 0);
  assignment.improve();
}

}  // namespace coverbake::runtime
