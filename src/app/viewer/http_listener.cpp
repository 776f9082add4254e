// A `Listener` made of cpp-httplib.
#include <httplib.h>

#include <future>

#include "viewer/http.hpp"

namespace coverbake::app::viewer {
namespace {

constexpr const char* kLoopback = "127.0.0.1";

// With this option a port has one listener, and is free again as soon as that stops.
#ifdef _WIN32
constexpr int kOwnThePort = SO_EXCLUSIVEADDRUSE;
#else
constexpr int kOwnThePort = SO_REUSEADDR;
#endif

void send(Response answer, httplib::Response& response) {
  response.status = answer.status;
  // Given as a body, the content would be compressed, which takes far longer than sending it over loopback.
  const auto body = std::make_shared<std::string>(std::move(answer.body));
  response.set_content_provider(body->size(), answer.type,
                                [body](std::size_t offset, std::size_t size, httplib::DataSink& sink) {
                                  return sink.write(body->data() + offset, size);
                                });
}

class HttplibListener : public Listener {
 public:
  HttplibListener() {
    // With one request to a connection, an unread body cannot pass for the next request, and stopping waits for nobody.
    server_.set_keep_alive_max_count(1).set_keep_alive_timeout(1);
    server_.set_default_headers({{"Cache-Control", "no-store"},
                                 {"X-Content-Type-Options", "nosniff"},
                                 {"X-Frame-Options", "DENY"},
                                 {"Cross-Origin-Resource-Policy", "same-origin"}});
    // The default options would let two viewers share a port and answer in turn.
    server_.set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, kOwnThePort, reinterpret_cast<const char*>(&yes), sizeof yes);
    });
  }

  ~HttplibListener() override {
    using namespace std::chrono_literals;
    // `stop` does nothing until the thread has begun to listen, and must be called only once after that.
    while (listening_.valid() && !server_.is_running() && listening_.wait_for(1ms) != std::future_status::ready) {
    }
    server_.stop();
  }

  int bind(int port) override {
    if (port == 0) return server_.bind_to_any_port(kLoopback);
    return server_.bind_to_port(kLoopback, port) ? port : -1;
  }

  void start(Handler handler) override {
    server_.set_pre_routing_handler([handler](const httplib::Request& request, httplib::Response& response) {
      // Always send the whole: this version of the library does not hold a range against the content's length.
      const_cast<httplib::Request&>(request).ranges.clear();
      send(handler({request.method, request.path, request.params, request.get_header_value("Host"),
                    request.get_header_value("Sec-Fetch-Site"), request.get_header_value("Origin")}),
           response);
      return httplib::Server::HandlerResponse::Handled;
    });
    listening_ = std::async(std::launch::async, [this] { server_.listen_after_bind(); });
  }

 private:
  httplib::Server server_;
  std::future<void> listening_;  ///< Its destructor waits for the thread.
};

}  // namespace

#ifdef COVERBAKE_BUILDING_MODULE
extern "C" Listener* coverbakeMakeListener() { return new HttplibListener; }
#else
std::unique_ptr<Listener> makeListener() { return std::make_unique<HttplibListener>(); }
#endif

}  // namespace coverbake::app::viewer
