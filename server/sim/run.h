// Plays a game against a director.
#pragma once

#include "sim/connection.h"
#include "sim/game.h"
#include "sim/recording.h"

namespace dread::sim {

Recording run(const Scenario& scenario, Duration length, Connection& connection);

}  // namespace dread::sim
