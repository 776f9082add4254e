#include "text/read_log.hpp"

#include <utility>

namespace coverbake::inline text {
namespace {

thread_local ReadLog* newest = nullptr;

}  // namespace

ReadLog::ReadLog() : outer_(std::exchange(newest, this)) {}

ReadLog::~ReadLog() { newest = outer_; }

void ReadLog::note(const std::filesystem::path& file) {
  if (newest != nullptr) newest->files_.push_back(file);
}

}  // namespace coverbake::inline text
