// Any bytes as a config must give settings, or a `Failure` that blames the settings and says why.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "config/config_table.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  // A config that extends another would lead the fuzzer into this machine's files.
  if (text.find("\"extends\": []") != text.rfind("\"extends\"")) return 0;
  try {
    coverbake::importer::parseConfig("fuzz.json", text);
  } catch (const coverbake::Failure& failure) {
    if (failure.blame() != coverbake::Failure::Blame::settings ||
        !failure.diagnostic().message.starts_with("fuzz.json:"))
      std::abort();
  }
  return 0;
}
