// Runs the real program in a temporary folder, as a user would.
//
//     const Sandbox box;
//     box.writeObj("yard.obj", Scene().floor(20, 20).box("Barrier", {4, 1.1F, 0.5F}));
//     box.succeed({"bake", "yard.obj", "-o", "yard.cover"});
#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "coverbake/level.hpp"

namespace coverbake::test {

using Words = std::vector<std::string>;

struct Ran {
  int exit = 0;  ///< Or 128 plus the signal that ended it.
  std::string out, err;

  /// Standard output, parsed.
  nlohmann::json json() const;
};

/// A program that runs in the background. The destructor kills it.
class Process {
 public:
  /// `command` starts with the program, which is looked for on the PATH.
  Process(const std::filesystem::path& folder, const Words& command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// What it has printed so far.
  std::string out() const;
  std::string err() const;

  void signal(int number) const;
  Ran wait();

 private:
  std::filesystem::path out_, err_;
  int id_ = 0;
};

/// A folder that is the program's working directory, and is deleted at the end. Names are relative to it.
class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  /// The path of `coverbake`: that of this build, unless the variable COVERBAKE names another.
  static std::string program();

  /// Runs `coverbake` with these arguments.
  Ran run(const Words& arguments) const;
  Process start(const Words& arguments) const;

  /// Like `run`, but fails the test, showing standard error, unless the exit code is 0.
  Ran succeed(const Words& arguments) const;

  /// Runs another program.
  Ran execute(const Words& command) const;

  std::filesystem::path path(const std::string& name = {}) const { return folder_ / name; }
  bool has(const std::string& name) const { return std::filesystem::exists(path(name)); }
  Words files() const;  ///< Sorted.
  std::string read(const std::string& name) const;
  nlohmann::json readJson(const std::string& name) const;

  /// Creates folders as needed.
  void write(const std::string& name, std::string_view content) const;

  /// Also writes the `.mtl` of the same stem.
  void writeObj(const std::string& name, const Level& level) const;

 private:
  std::filesystem::path folder_;
};

/// Polls until `condition` holds. False if it still does not after a minute.
bool eventually(const std::function<bool()>& condition);

}  // namespace coverbake::test
