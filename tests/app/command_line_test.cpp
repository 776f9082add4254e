// Help, and what wrong words get.
#include "app/support.hpp"

namespace coverbake::test {

TEST_CASE("help lists every command of the contract, and each has its own") {
  const Sandbox box;
  const std::string overview = box.succeed({"--help"}).out;
  for (const std::string command : {"bake", "info", "export", "diff", "verify"}) {
    CHECK_THAT(overview, Contains("\n  " + command + " "));
    CHECK_THAT(box.succeed({command, "--help"}).out, Contains("Usage: coverbake " + command) && Contains("--json"));
  }
  CHECK_THAT(box.succeed({"--version"}).out, Catch::Matches(R"(coverbake \d+\.\d+\.\d+\n)"));
}

TEST_CASE("a misspelt word names the nearest known one") {
  const Sandbox box;
  checkRefused(box.run({}), 2, "bad-option", "no command");
  checkRefused(box.run({"bkae"}), 2, "bad-option", "did you mean `bake`");
  checkRefused(box.run({"export", "a.cover", "--fromat", "csv", "-o", "a.csv"}), 2, "bad-option", "`--format`?");
  checkRefused(box.run({"info", "a.cover", "b.cover"}), 2, "bad-option", "unexpected argument `b.cover`");
  checkRefused(box.run({"export", "a.cover", "--format", "csv", "-o", "a", "-o", "b"}), 2, "bad-option", "--output");
}

TEST_CASE("a wrong option is refused by name, and nothing is written") {
  const YardBox box;
  const Words wrong = GENERATE(values<Words>({{"--scale", "0"},
                                              {"--scale", "-1"},
                                              {"--scale", "nan"},
                                              {"--scale", "1x"},
                                              {"--up", "x"},
                                              {"--method", "best"},
                                              {"--threads", "0"},
                                              {"--threads", "1.5"},
                                              {"--threads"},
                                              {"--bounds", "1,2,3"},
                                              {"--bounds", "5,0,0,1,1,1"},
                                              {"--bounds", "0,0,0,1,inf,1"},
                                              {"--cache-size", "12"},
                                              {"--shard", "0/2"},
                                              {"--shard", "3/2"},
                                              {"--shard", "1/2"},
                                              {"--shard", "1/2", "--cache", "c"}}));
  CAPTURE(wrong);
  checkRefused(box.run(Words{"bake", "yard.obj", "-o", "a.cover"} + wrong), 2, "bad-option", wrong[0]);
  CHECK(box.files() == Words{"yard.mtl", "yard.obj"});
}

TEST_CASE("a bake needs a level, and an output of a kind that it knows") {
  const YardBox box;
  checkRefused(box.run({"bake", "-o", "a.cover"}), 2, "bad-option", "LEVEL");
  checkRefused(box.run({"bake", "yard.obj"}), 2, "bad-option", "-o FILE.cover");
  checkRefused(box.run({"bake", "yard.obj", "-o", "a.csv"}), 2, "bad-option", "coverbake export");
}

TEST_CASE("a name cannot write to the terminal through a message") {
  const Ran ran = Sandbox().run({"info", "a\x1b[2J\nb\xff.cover"});
  CHECK(ran.exit == 3);
  CHECK_THAT(ran.err, Contains("a\\x1b[2J\\nb\ufffd.cover"));
}

}  // namespace coverbake::test
