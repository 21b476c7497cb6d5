// Many sessions that play on a fixed schedule, and how quickly a server answers them.
#pragma once

#include <chrono>
#include <vector>

#include "dread/client.h"
#include "load/script.h"

namespace dread::load {

struct Plan {
  client::Endpoint endpoint;
  bool web_socket = false;  // Otherwise gRPC.
  std::string game;
  Setting setting;
  int sessions = 0;
  // These open from when the measuring begins, up to 2,000 in a second. One that is refused is not
  // tried again.
  int rush = 0;
  Duration length{};
};

// The counts are of the time between `from` and `to`, when every session that got in was playing.
struct Outcome {
  int playing = 0;
  int rushed = 0;     // Those of the rush that there was time to open.
  int rushed_in = 0;  // Those of them that got in. Their replies are not timed.
  int refused = 0;    // Sessions that could not be opened, usually because the server was full.
  int broken = 0;     // Sessions whose stream ended during play.
  std::string first_error;
  std::chrono::system_clock::time_point from;
  std::chrono::system_clock::time_point to;
  std::int64_t messages = 0;
  std::int64_t updates = 0;
  std::int64_t commands = 0;
  std::int64_t notices = 0;
  // The reply times, sorted. Each counts from when its message was due, however late it was sent. A
  // message that is never answered counts until its stream ends.
  std::vector<double> reply_ms;
  // The longest that this program itself held a message past its time.
  double late_ms = 0;
};

// Throws a client::Error if no session could be opened.
Outcome run(const Plan& plan);

}  // namespace dread::load
