// A small HTTP server, with or without TLS, that knows nothing of what it serves.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "net/address.h"

namespace dread {

struct HttpRequest {
  std::string path;
  std::string authorization;
};

struct HttpResponse {
  unsigned status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
};

// It answers GET and HEAD, on threads of its own.
class HttpServer {
 public:
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  // Throws std::runtime_error if it cannot listen, or cannot use the certificate and key.
  HttpServer(Handler handler, const Address& address, const std::optional<Tls>& tls);
  ~HttpServer();

  // With the port that was chosen, if it was given as 0.
  const Address& address() const { return address_; }

 private:
  class Listener;
  Address address_;
  std::unique_ptr<Listener> listener_;
};

}  // namespace dread
