// Sends the server's log to standard error, as text or as one JSON object a line.
#pragma once

#include <string>

namespace dread {

void start_logging(const std::string& format, const std::string& level);

}  // namespace dread
