#include "editor.hpp"

#include <fmt/core.h>

#include "analysis/corrector.hpp"
#include "files/baked_file.hpp"
#include "support/choices.hpp"
#include "support/text.hpp"

namespace coverbake::app::viewer {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> contentOf(const fs::path& file) {
  std::error_code error;
  return fs::exists(file, error) ? std::optional(readInput(file)) : std::nullopt;
}

std::string applyRequest(Corrector& corrector, const Parameters& parameters) {
  const auto body = parameters.find("body");
  for (const auto& [name, text] : parameters) {
    if (name == "remove") return corrector.remove(text);
    if (name == "pin") return corrector.pin(text);
    if (name == "tag") return corrector.tag(text);
    if (name != "place") continue;
    Vec3 place;
    parseValue(name, text, place);
    return corrector.place(place, body == parameters.end() ? "" : body->second);
  }
  throw wrongOption("no correction is given");
}

}  // namespace

std::string Editor::correct(const Scene& scene, const Parameters& parameters) {
  if (!scene.origin || scene.origin->input.corrections.empty())
    throw wrongOption("a correction needs the level: start the viewer with --level");
  const fs::path& path = scene.origin->input.corrections;
  CorrectionsFile file(path);
  checkWritable(path);
  Corrector corrector(scene.source, scene.world, file);
  const std::string description = applyRequest(corrector, parameters);
  Edit edit{path, contentOf(path), file.text(), description};
  if (writeOutput(path, edit.after)) history_.push_back(std::move(edit));
  return fmt::format("Saved in {}: {}", toText(path), description);
}

std::string Editor::undo() {
  if (history_.empty()) throw wrongOption("there is nothing to undo");
  const Edit edit = history_.back();
  if (contentOf(edit.file) != edit.after) {
    history_.clear();
    throw wrongOption(fmt::format("{} was changed by something else, which an undo would lose", toText(edit.file)));
  }
  checkWritable(edit.file);
  std::error_code error;
  if (edit.before)
    writeOutput(edit.file, *edit.before);
  else if (!fs::remove(edit.file, error))
    throw wrongOption(fmt::format("cannot delete {}: {}", toText(edit.file), error.message()));
  history_.pop_back();
  return "Undone: " + edit.description;
}

std::optional<std::string> Editor::undoable() const {
  return history_.empty() ? std::nullopt : std::optional("Undo: " + history_.back().description);
}

}  // namespace coverbake::app::viewer
