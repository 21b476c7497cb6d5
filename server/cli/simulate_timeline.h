// One run, for a terminal: a chart of the whole, then what happened and why.
#pragma once

#include "sim/recording.h"

namespace dread {

void print_timeline(const sim::Recording& recording, bool verbose);

}  // namespace dread
