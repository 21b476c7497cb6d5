// Accepts gRPC's connections. Left to itself, gRPC takes all that are waiting at once.
#pragma once

#include <functional>
#include <memory>

#include "base/time.h"
#include "net/address.h"

namespace dread {

class Turnstile;

// Connections wait for their turn in the kernel's queue, where they cost the server nothing.
class PacedListener {
 public:
  // It is called on the listener's thread, and becomes the owner of the socket.
  using OnConnection = std::function<void(int socket)>;

  // A connection is closed when what was sent on it has gone unacknowledged for `send_timeout`.
  // Throws std::runtime_error if it cannot listen.
  PacedListener(const Address& address, Turnstile& turnstile, Duration send_timeout);
  ~PacedListener();

  std::uint16_t port() const;
  void start(OnConnection on_connection);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace dread
