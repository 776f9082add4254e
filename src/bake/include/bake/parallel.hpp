// The one way in which a bake uses threads.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace coverbake::baker {

class Workers {
 public:
  /// 0 is every core.
  explicit Workers(int threads);
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  int threads() const;

  /// Calls `work` for each index below `count`, starting them in order. Rethrows the first exception.
  void forEach(std::size_t count, const std::function<void(std::size_t)>& work) const;

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace coverbake::baker
