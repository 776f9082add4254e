// Reads what a script asks. Each dictionary's keys are the members of the C interface's struct of the same name.
#pragma once

#include <deque>

#include "value.hpp"

namespace coverbake::godot {

/// A situation and its wants, with the arrays and callables that they point to. So it is never copied or moved.
class Question {
 public:
  /// Throws `BadInput` for a key that means nothing, and for a value of the wrong type.
  Question(const coverbake_world* world, coverbake_battle* battle, const Value& situation);
  Question(const coverbake_world* world, coverbake_battle* battle, const Value& situation, const Value& wants);
  Question(const Question&) = delete;
  Question& operator=(const Question&) = delete;

  const coverbake_situation* situation() const { return &situation_; }
  const coverbake_wants* wants() const { return &wants_; }

 private:
  void readSituation(const Value& situation);
  void readWants(const Value& wants);
  void setCallbacks();
  const char* keep(const Value& text);

  const coverbake_world* world_;
  coverbake_situation situation_{};
  coverbake_wants wants_{};

  std::vector<coverbake_threat> threats_;
  std::vector<coverbake_box> boxes_;
  std::vector<coverbake_capsule> capsules_, linesOfFire_;
  std::vector<coverbake_danger> dangers_;
  std::vector<coverbake_link> lockedLinks_;
  std::vector<const char*> lockedDoors_, openDoors_;
  std::deque<std::string> texts_;
  coverbake_vec3 center_{};
  Value blocked_, pathLength_, rate_;
};

coverbake_box toBox(const Value& box);

/// Takes the parts of a pick that a claim needs.
coverbake_choice toChoice(const Value& pick);

}  // namespace coverbake::godot
