// The progress display, fed by hand since a test's bakes are too quick to show one.
#include "support/progress.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <catch2/catch.hpp>
#include <cstdlib>

#include "app/support.hpp"

namespace coverbake::test {
namespace {

/// What progress prints, up to its first display and its end, while standard error is `writer`.
std::string firstProgress(int writer, int reader) {
  fcntl(reader, F_SETFL, O_NONBLOCK);
  std::string text;
  const auto cameToHold = [&](const char* part) {
    std::array<char, 256> block{};
    const ssize_t size = read(reader, block.data(), block.size());
    if (size > 0) text.append(block.data(), static_cast<std::size_t>(size));
    return text.ends_with(part);
  };
  const int original = dup(STDERR_FILENO);
  dup2(writer, STDERR_FILENO);
  {
    app::Progress progress;
    eventually([&] {
      progress("sight", 1000, 4000);
      return cameToHold(" s") || cameToHold(" s\n");
    });
  }
  dup2(original, STDERR_FILENO);
  if (isatty(writer) != 0) eventually([&] { return cameToHold("\x1b[K"); });
  for (const int file : {original, writer, reader}) close(file);
  return text;
}

}  // namespace

TEST_CASE("progress is plain lines in a log") {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  CHECK_THAT(firstProgress(ends[1], ends[0]), Catch::Matches(R"(sight: 25% \(1,000 of 4,000\), [0-9.]+ s\n)"));
}

TEST_CASE("progress for an editor starts with the first tile, however quick the bake") {
  const Ran ran = YardBox().succeed({"bake", "yard.obj", "-o", "yard.cover", "--progress"});
  CHECK_THAT(ran.err, Catch::StartsWith("cover: ") && Contains("% (1 of "));
}

TEST_CASE("progress is a bar on a terminal, and is erased at the end") {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  REQUIRE((grantpt(terminal) == 0 && unlockpt(terminal) == 0));
  setenv("TERM", "xterm", 1);
  const std::string text = firstProgress(open(ptsname(terminal), O_WRONLY | O_NOCTTY), terminal);
  CHECK_THAT(text, Catch::Contains("[#######.......................] 25%") && Catch::EndsWith("\r\x1b[K"));
}

}  // namespace coverbake::test
