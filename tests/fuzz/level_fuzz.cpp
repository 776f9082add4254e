// Any bytes as an OBJ, FBX or glTF file must give a level, or a `Failure`. Of Collada, only our own pass is fuzzed.
#include <cstdint>
#include <string>

#include "formats/collada/tidy.hpp"
#include "formats/formats.hpp"
#include "scene/opacity.hpp"
#include "scene/placement.hpp"
#include "scene/steps.hpp"

namespace {

using namespace coverbake;
using namespace coverbake::importer;

void read(const std::string& bytes) {
  Source source{"no-such-folder/fuzz"};
  if (bytes.find("<COLLADA") != std::string::npos) {
    tidyCollada(source.file, bytes);
    return;
  }
  if (bytes.find("FBX") != std::string::npos)
    readFbx(bytes, source);
  else if (bytes.starts_with('{') || bytes.starts_with("glTF"))
    readGltf(bytes, source);
  else
    readObj(bytes, source);

  static const baker::Workers workers(1);
  Scene scene;
  ImportedLevel imported;
  measureOpacity(source, 1, workers);
  placeObjects(source, {}, workers, scene, imported.notes);
  interpret(scene, {}, forEachInTurn, imported);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    read(std::string(data, data + size));
  } catch (const Failure&) {
    return 0;
  }
  return 0;
}
