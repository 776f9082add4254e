// Says whether a figure is hidden from a question's threats, and whether it has a shot at one of them.
#pragma once

#include "cover/question.hpp"
#include "sight/sight.hpp"

namespace coverbake::runtime {

/// The best way that a figure has to fire.
struct Shot {
  Odds odds;
  std::optional<Side> side;  ///< It is set if the shot is likely.
  Vec3 muzzle;
  std::size_t target = 0;
};

/// The figure that stands where a candidate does.
Figure figureOf(const Question& question, const Candidate& candidate);

/// Puts the figure's pose, and what was found of it, into a choice.
void record(const Figure& figure, Odds hidden, const Shot& shot, Choice& choice);

class Judge {
 public:
  Judge(const Question& question, Sight& sight) : question_(question), sight_(sight) {}

  const Question& question() const { return question_; }
  Sight& sight() const { return sight_; }

  /// The chance that no threat sees the figure. A threat counts only as much as it weighs.
  Odds hidden(const Figure& figure) const;

  /// The same, if each threat may be as far to either side as its doubt says. It is never less than likely for that.
  float hiddenDespiteDoubt(const Figure& figure) const;

  /// The share of the figure that is hidden, as a weighted mean over the threats.
  Odds hiddenShare(const Figure& figure) const;

  /// Whether a threat that matters sees this place.
  bool isSeen(Vec3 place) const;

  /// The surest shot at the heaviest threat. Of equals, the first threat wins.
  Shot aim(const Figure& figure) const;

  /// The surest shot at one eye. A figure that faces the eye can fire in any way that its body's measures allow. Any
  /// other has only its point's muzzles.
  Shot shotAt(const Figure& figure, Vec3 eye) const;

  /// Whether a character or a vehicle is in the way of a shot.
  bool isObstructed(Vec3 muzzle, Vec3 eye) const;

  /// Moves feet up or down on to the real ground, if there is any within a step.
  Vec3 onGround(Vec3 feet) const;

  /// The figure as it would turn to face the eye. One that lies down, or keeps to its point, does not turn.
  Figure turnedTo(Figure figure, Vec3 eye) const;

 private:
  bool canTurn(const Figure& figure) const;
  bool canFireFrom(const Figure& figure, Side side, Vec3 muzzle, Vec3 eye) const;

  const Question& question_;
  Sight& sight_;
};

}  // namespace coverbake::runtime
