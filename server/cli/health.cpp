// dread health: a probe for Docker, which has no other client in the image.
#include <fmt/format.h>

#include "cli/commands.h"
#include "net/health_probe.h"

namespace dread {

int health(const HealthOptions& options) {
  Address address = parse_address(options.server).value();
  // DREAD_LISTEN may be an address to listen on that is not one to call.
  if (address.host == "0.0.0.0") address.host = "127.0.0.1";
  if (address.host == "::") address.host = "::1";
  if (const auto problem = probe_health(address, options.tls)) {
    throw std::runtime_error(fmt::format("{} is not healthy: {}", address.text(), *problem));
  }
  fmt::print("ok\n");
  return exit_success;
}

}  // namespace dread
