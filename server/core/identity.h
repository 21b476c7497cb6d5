// Who a player is. The engine's roster and one table of the store hold these, and nothing else
// does.
#pragma once

#include <string>

namespace dread {

struct Identity {
  std::string id;
  std::string profile;
  bool bot = false;
};

}  // namespace dread
