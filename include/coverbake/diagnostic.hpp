// How coverbake says that something went wrong. The runtime returns a `Result`; the baker and importer throw `Failure`.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <utility>

namespace coverbake {

/// An error or a warning.
struct Diagnostic {
  std::string code;     ///< Stable, such as "no-walkable-ground". docs/diagnostics.md lists them.
  std::string message;  ///< What, and where.
  std::string help;     ///< What to do about it. May be empty.
};

/// A value, or why there is none.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Diagnostic error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() { return *value_; }
  const T& operator*() const { return *value_; }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  const Diagnostic& error() const { return error_; }

 private:
  std::optional<T> value_;
  Diagnostic error_;
};

class Failure : public std::exception {
 public:
  /// What is at fault. The values are the program's exit codes.
  enum class Blame { settings = 2, input = 3, output = 4 };

  Failure(Blame blame, Diagnostic diagnostic) : blame_(blame), diagnostic_(std::move(diagnostic)) {}

  const char* what() const noexcept override { return diagnostic_.message.c_str(); }
  Blame blame() const { return blame_; }
  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Blame blame_;
  Diagnostic diagnostic_;
};

}  // namespace coverbake
