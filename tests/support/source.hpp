// Where the checkout is. Only one object file knows, so that a compiler cache can share the rest between checkouts.
#pragma once

#include <string>

namespace coverbake::test {

/// `name` is from the root of the checkout.
std::string sourceFile(const std::string& name);

}  // namespace coverbake::test
