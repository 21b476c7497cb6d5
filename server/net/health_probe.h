// The client of gRPC's health service that `dread health` uses.
#pragma once

#include <optional>
#include <string>

#include "net/address.h"

namespace dread {

// Returns what is wrong, or nothing. It does not check the
// certificate, since it is for a probe on the server's own machine and sends no secret.
std::optional<std::string> probe_health(const Address& address, bool tls);

}  // namespace dread
