// What `diff` and `verify` found, by object: as text for people, and as JUnit XML for CI.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "coverbake/world.hpp"

namespace coverbake::app::inline exports {

class Findings {
 public:
  /// Each object that shields a point of `world` is a test case, with findings or without.
  void addObjects(const World& world);

  /// Adds a finding about one point, which it names by its id and place.
  void add(const World& world, const Point& point, std::string_view label, std::string_view detail = {});

  /// Adds a finding about a line, under a heading that all lines share.
  void add(const World& world, const Line& line, std::string_view label, std::string_view detail = {});

  /// Adds a finding about a link likewise. `body` is null for one that every body may take.
  void add(const Link& link, const Body* body, std::string_view label);

  /// The text is cut short after a screenful or two, unless `all` is set.
  std::string text(bool all) const;

  /// Findings are failures if `failed`, and otherwise only output.
  std::string junit(std::string_view suite, bool failed) const;

 private:
  void add(const std::string& heading, std::string line, const World& world, std::uint8_t body,
           std::string_view detail);

  std::map<std::string, std::vector<std::string>> lines_;
};

}  // namespace coverbake::app::inline exports
