#include "net/routes.h"

#include "core/embedded.h"
#include "core/lists.h"
#include "net/json_api.h"
#include "net/metrics.h"
#include "session/host.h"

namespace dread {
namespace {

constexpr std::string_view api_prefix = "/api/v1/";

HttpResponse metrics(const HttpRequest& request, Host& host) {
  try {
    if (host.gate().admit(request.authorization)->role() != Role::admin) {
      return {403, "metrics cover every game, so they take an admin key\n"};
    }
  } catch (const Refusal& refusal) {
    return {401, std::string(refusal.what()) + "\n"};
  }
  return {200, metrics_of(host), "text/plain; version=0.0.4; charset=utf-8"};
}

const char* type_of(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

HttpResponse page(std::string_view path) {
  const std::span<const embedded::File> pages = embedded::pages();
  const std::string_view name = path == "/" ? "index.html" : path.substr(path.empty() ? 0 : 1);
  if (const embedded::File* file = find_by(pages, &embedded::File::name, name)) {
    return {200, std::string(file->text), type_of(name)};
  }
  return {404, pages.empty() && path == "/"
                   ? "this server was built without Node, so it has no dashboard\n"
                   : "not found; there are /, /healthz, /metrics and /api/v1/METHOD\n"};
}

// Any web page can have a browser call localhost: from its own origin, or after pointing its own
// name at 127.0.0.1. Where there are keys it has none, and where there are none this stops it.
std::optional<std::string> why_foreign(const HttpRequest& request) {
  if (!is_number_or_localhost(request.host)) {
    return "a server with no keys answers only to localhost or an IP address, not to " +
           quote(request.host) + "; create a key to use a name";
  }
  if (request.origin.empty() || request.origin.ends_with("://" + request.host)) return std::nullopt;
  return "a server with no keys does not answer a page from " + quote(request.origin);
}

}  // namespace

void route(const HttpRequest& request, Host& host, Desk& desk, HttpServer::Respond respond) {
  const bool api = request.path.starts_with(api_prefix);
  const auto foreign = host.gate().locked() ? std::nullopt : why_foreign(request);
  if (request.post != api) {
    respond({.status = 405,
             .body = api ? "the API takes POST\n" : "this takes GET\n",
             .allow = api ? "POST" : "GET, HEAD"});
  } else if (request.path == "/healthz") {
    // It stays up with a failing disk: a restart would lose the sessions that only memory holds.
    respond({200, "ok\n"});
  } else if (request.path == "/metrics") {
    respond(metrics(request, host));
  } else if (foreign) {
    respond(json_error(Code::permission_denied, *foreign));
  } else if (api) {
    call_json_api(std::string_view(request.path).substr(api_prefix.size()), request, desk,
                  std::move(respond));
  } else {
    respond(page(request.path));
  }
}

}  // namespace dread
