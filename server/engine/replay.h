// Rebuilds an engine from the records of a journal.
#pragma once

#include <memory>
#include <vector>

#include "engine/engine.h"

namespace dread {

// Plays one record that is input. Commands, snapshots and the like are results, and do nothing.
void replay(const stored::Record& record, Engine& engine);

// From the last Start or Snapshot among the records, and all that follows it.
std::unique_ptr<Engine> recover(const stored::Chunk& records, std::vector<Identity> identities);

}  // namespace dread
