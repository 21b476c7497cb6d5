// Tells whether a client has gone, without reading what it sent before it went.
#pragma once

#include <poll.h>

namespace dread {

inline bool has_hung_up(int socket) {
  pollfd watched{.fd = socket, .events = POLLRDHUP};
  return poll(&watched, 1, 0) > 0;
}

}  // namespace dread
