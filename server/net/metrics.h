// The server's counters, in Prometheus' text format.
#pragma once

#include <string>

namespace dread {

class Host;

std::string metrics_of(Host& host);

}  // namespace dread
