// dread health: a probe for Docker, which has no other client in the image.
#include <fmt/format.h>

#include "cli/commands.h"
#include "net/health_probe.h"

namespace dread {

int health(const HealthOptions& options) {
  const Address address = reachable(parse_address(options.server).value());
  if (const auto problem = probe_health(address, options.tls)) {
    throw std::runtime_error(fmt::format("{} is not healthy: {}", address.text(), *problem));
  }
  fmt::print("ok\n");
  return exit_success;
}

}  // namespace dread
