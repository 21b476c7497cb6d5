// Lets the simulated game play against a running server.
#pragma once

#include <memory>

#include "cli/commands.h"
#include "sim/connection.h"

namespace dread {

std::unique_ptr<sim::Connection> connect_to_server(const SimulateOptions& options);

}  // namespace dread
