// Makes a `Listener` by loading the module that holds it.
#include <dlfcn.h>
#include <fmt/core.h>

#include "coverbake/diagnostic.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"
#include "viewer/http.hpp"

namespace coverbake::app::viewer {

// The module is beside the program in a build, and with the libraries once installed.
std::unique_ptr<Listener> makeListener() {
  const std::filesystem::path home = programPath().parent_path();
  const std::filesystem::path installed = (home / COVERBAKE_MODULE_FOLDER / COVERBAKE_MODULE).lexically_normal();
  for (const std::filesystem::path& file : {home / COVERBAKE_MODULE, installed}) {
    void* module = file.is_absolute() ? dlopen(file.c_str(), RTLD_NOW) : nullptr;
    if (void* make = module != nullptr ? dlsym(module, "coverbakeMakeListener") : nullptr)
      return std::unique_ptr<Listener>(reinterpret_cast<Listener* (*)()>(make)());
  }
  throw Failure(Failure::Blame::output,
                {"cannot-serve", fmt::format("--serve needs {}, which cannot be loaded", toText(installed)),
                 "install cpp-httplib, and keep that file there or beside the program"});
}

}  // namespace coverbake::app::viewer
