// Any bytes as a config must give settings, or a `Failure` that blames the settings and says why.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "config/config_table.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    coverbake::importer::parseConfig("fuzz.json", std::string(data, data + size));
  } catch (const coverbake::Failure& failure) {
    if (failure.blame() != coverbake::Failure::Blame::settings ||
        !failure.diagnostic().message.starts_with("fuzz.json:"))
      std::abort();
  }
  return 0;
}
