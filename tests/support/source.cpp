#include "support/source.hpp"

namespace coverbake::test {

std::string sourceFile(const std::string& name) { return COVERBAKE_SOURCE_DIR "/" + name; }

}  // namespace coverbake::test
