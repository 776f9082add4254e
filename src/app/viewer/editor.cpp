#include "editor.hpp"

#include <fmt/core.h>

#include "analysis/corrector.hpp"
#include "support/choices.hpp"
#include "support/text.hpp"

namespace coverbake::app::viewer {
namespace {

namespace fs = std::filesystem;

std::string applyRequest(Corrector corrector, const Parameters& parameters) {
  const auto valueOf = [&](const std::string& name, const char* otherwise) {
    const auto found = parameters.find(name);
    return found == parameters.end() ? otherwise : found->second;
  };
  for (const auto& [name, text] : parameters) {
    if (name == "remove") return corrector.remove(text);
    if (name == "pin") return corrector.pin(text);
    if (name == "tag") return corrector.tag(text);
    if (name == "take-for") return corrector.takeFor(text, valueOf("object", "*"), valueOf("material", "*"));
    if (name != "place") continue;
    Vec3 place;
    parseValue(name, text, place);
    return corrector.place(place, valueOf("body", ""));
  }
  throw wrongOption("no correction is given");
}

}  // namespace

std::string Editor::correct(const Scene& scene, const Parameters& parameters) {
  if (!scene.origin || scene.origin->input.corrections.empty())
    throw wrongOption("a correction needs the level: start the viewer with --level");
  const fs::path& path = scene.origin->input.corrections;
  std::string description;
  std::optional<std::string> undo = CorrectionsFile::edit(path, [&](CorrectionsFile& file) {
    description = applyRequest(Corrector(scene.source, scene.world, file), parameters);
  });
  if (undo) history_.push_back({path, std::move(*undo), description});
  return fmt::format("Saved in {}: {}", toText(path), description);
}

std::string Editor::undo() {
  if (history_.empty()) throw wrongOption("there is nothing to undo");
  const Edit edit = history_.back();
  CorrectionsFile::edit(edit.file, [&](CorrectionsFile& file) { file.undo(edit.undo); });
  history_.pop_back();
  return "Undone: " + edit.description;
}

std::optional<std::string> Editor::undoable() const {
  return history_.empty() ? std::nullopt : std::optional("Undo: " + history_.back().description);
}

}  // namespace coverbake::app::viewer
