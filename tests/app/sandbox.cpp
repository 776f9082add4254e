// Processes and temporary folders, on POSIX.
#include "app/sandbox.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <limits>
#include <nlohmann/json.hpp>
#include <random>
#include <set>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace coverbake::test {
namespace {

namespace fs = std::filesystem;

constexpr int kSignalled = 128;
constexpr int kNotFound = 127;
constexpr int kInterruptedUnderWine = 0x3A;  // The low byte of Windows' exit code for Ctrl-C.

fs::path temporaryName() {
  std::random_device random;
  return fs::temp_directory_path() / ("coverbake-test-" + std::to_string(random()) + std::to_string(random()));
}

std::string contentOf(const fs::path& file) {
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  return content.str();
}

void redirect(int stream, const char* file, int flags) { dup2(open(file, flags | O_CLOEXEC, 0600), stream); }

Words withProgram(Words arguments) {
  arguments.insert(arguments.begin(), Sandbox::program());
  return arguments;
}

}  // namespace

nlohmann::json Ran::json() const { return nlohmann::json::parse(out); }

Process::Process(const fs::path& folder, const Words& command) : out_(temporaryName()), err_(temporaryName()) {
  std::vector<char*> argv(command.size() + 1);
  std::ranges::transform(command, argv.begin(), [](const std::string& w) { return const_cast<char*>(w.c_str()); });
  id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot start a process");
  if (id_ > 0) return;
  redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
  redirect(STDOUT_FILENO, out_.c_str(), O_WRONLY | O_CREAT);
  redirect(STDERR_FILENO, err_.c_str(), O_WRONLY | O_CREAT);
  std::signal(SIGINT, SIG_DFL);  // A shell has it ignored in background jobs.
  if (chdir(folder.c_str()) == 0) execvp(argv[0], argv.data());
  _exit(kNotFound);
}

Process::~Process() {
  if (id_ > 0) {
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  std::error_code ignored;
  fs::remove(out_, ignored);
  fs::remove(err_, ignored);
}

std::string Process::out() const { return contentOf(out_); }

std::string Process::err() const { return contentOf(err_); }

void Process::signal(int number) const {
  if (id_ > 0) kill(id_, number);
}

Ran Process::wait() {
  int status = 0;
  waitpid(id_, &status, 0);
  id_ = 0;
  const int exit = WIFEXITED(status) ? WEXITSTATUS(status) : kSignalled + WTERMSIG(status);
  return {exit == kInterruptedUnderWine ? kSignalled + SIGINT : exit, out(), err()};
}

Sandbox::Sandbox() : folder_(temporaryName()) { fs::create_directory(folder_); }

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Sandbox::program() {
  const char* other = std::getenv("COVERBAKE");
  return other != nullptr ? other : COVERBAKE_PROGRAM;
}

Ran Sandbox::run(const Words& arguments) const { return start(arguments).wait(); }

Process Sandbox::start(const Words& arguments) const { return {folder_, withProgram(arguments)}; }

Ran Sandbox::succeed(const Words& arguments) const {
  Ran ran = run(arguments);
  if (ran.exit != 0) throw std::runtime_error("exit code " + std::to_string(ran.exit) + "\n" + ran.out + ran.err);
  return ran;
}

Ran Sandbox::execute(const Words& command) const { return Process(folder_, command).wait(); }

Words Sandbox::files() const {
  Words names;
  for (const auto& entry : fs::directory_iterator(folder_)) names.push_back(entry.path().filename().string());
  std::ranges::sort(names);
  return names;
}

std::string Sandbox::read(const std::string& name) const {
  if (!has(name)) throw std::runtime_error("there is no file " + name);
  return contentOf(path(name));
}

nlohmann::json Sandbox::readJson(const std::string& name) const { return nlohmann::json::parse(read(name)); }

void Sandbox::write(const std::string& name, std::string_view content) const {
  fs::create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << content;
}

void Sandbox::writeObj(const std::string& name, const Level& level) const {
  const fs::path library = fs::path(name).replace_extension(".mtl");
  std::ostringstream obj;
  obj << std::setprecision(std::numeric_limits<float>::max_digits10);
  obj << "mtllib " << library.filename().string() << '\n';
  std::set<std::string> materials;
  std::size_t first = 1;
  for (const Mesh& mesh : level.meshes) {
    materials.insert(mesh.material);
    obj << "o " << mesh.object << "\nusemtl " << mesh.material << '\n';
    for (const Vec3& v : mesh.vertices) obj << "v " << v.x << ' ' << v.y << ' ' << v.z << '\n';
    for (std::size_t i = 0; i < mesh.indices.size(); ++i)
      obj << (i % 3 == 0 ? "f " : " ") << first + mesh.indices[i] << (i % 3 == 2 ? "\n" : "");
    first += mesh.vertices.size();
  }
  std::string mtl;
  for (const std::string& material : materials) mtl += "newmtl " + material + "\nKd 0.5 0.5 0.5\n";
  write(library.string(), mtl);
  write(name, obj.str());
}

bool eventually(const std::function<bool()>& condition) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 1min;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(10ms);
  }
  return true;
}

}  // namespace coverbake::test
