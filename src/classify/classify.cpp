#include "classify/classify.hpp"

#include "steps.hpp"

namespace coverbake::inline classifier {

void forEachInTurn(std::size_t count, const std::function<void(std::size_t)>& work) {
  for (std::size_t i = 0; i < count; ++i) work(i);
}

std::vector<Diagnostic> classify(std::span<const ObjectFacts> objects, const Settings& settings,
                                 const ForEach& forEach) {
  std::vector<Mesh*> meshes;
  for (const ObjectFacts& object : objects)
    for (Mesh& mesh : object.meshes) meshes.push_back(&mesh);
  if (!settings.nameRules) {
    for (Mesh* mesh : meshes) setGuess(*mesh, guessByRole(*mesh));
    return {};
  }

  // Each mesh is judged by itself first, and then by what is round it.
  std::vector<Doubt> doubts(meshes.size());
  forEach(meshes.size(), [&](std::size_t i) {
    const Judgement judgement = judge(*meshes[i]);
    setGuess(*meshes[i], judgement.guess);
    doubts[i] = judgement.doubt;
  });
  keepOnlyGround(meshes, doubts, settings);
  classifyColliders(objects, settings);
  findDecals(meshes, settings);
  findDoors(objects, settings);
  return warnOfDoubts(meshes, doubts, settings);
}

}  // namespace coverbake::inline classifier
