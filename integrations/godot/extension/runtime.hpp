// The class CoverRuntime: what an instance holds, and the table of its methods.
#pragma once

#include <memory>
#include <mutex>

#include "value.hpp"

namespace coverbake::godot {

struct Runtime {
  template <class Handle>
  using Owner = std::unique_ptr<Handle, void (*)(Handle*)>;

  Owner<coverbake_world> world{nullptr, coverbake_free_world};
  Owner<coverbake_battle> battle{nullptr, coverbake_free_battle};
  Owner<coverbake_workspace> workspace{coverbake_new_workspace(), coverbake_free_workspace};

  std::recursive_mutex mutex;  ///< A workspace serves one thread at a time.
  int callsUnderWay = 0;       ///< There are two when a query's callable calls back.
};

struct Method {
  struct Parameter {
    const char* name;
    Type type;
  };

  const char* name;
  std::vector<Parameter> parameters;
  Type result;
  const char* help;
  Value (*run)(Runtime& runtime, std::span<const Value> arguments);
};

inline constexpr const char* kClassName = "CoverRuntime";

const std::vector<Method>& methods();

/// The class's page in the editor's help, in the XML of Godot's class reference.
std::string helpPage();

}  // namespace coverbake::godot
