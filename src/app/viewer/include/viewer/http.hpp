// The little that the viewer needs of HTTP.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

namespace coverbake::app::viewer {

using Parameters = std::multimap<std::string, std::string>;

struct Request {
  std::string method, path;
  Parameters parameters;
  std::string host;    ///< The Host header.
  std::string site;    ///< The Sec-Fetch-Site header: whose page asks, if a browser does.
  std::string origin;  ///< The Origin header.
};

struct Response {
  int status = 200;
  std::string type = "application/json";
  std::string body;
};

/// Listens on 127.0.0.1, until it is destroyed.
class Listener {
 public:
  /// The handler is called from several threads at once.
  using Handler = std::function<Response(const Request&)>;

  virtual ~Listener() = default;

  /// Takes a port, or any free one for 0, and returns it. Returns a negative number if it cannot.
  virtual int bind(int port) = 0;
  virtual void start(Handler handler) = 0;
};

/// A build with COVERBAKE_HTTP_MODULE loads that module here, and throws a `Failure` if it cannot.
std::unique_ptr<Listener> makeListener();

}  // namespace coverbake::app::viewer
