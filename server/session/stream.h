// One client's conversation, in any transport: its key, then Open, then batches, then Close.
// A recording may be uploaded in place of those.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "game/protocol.h"
#include "session/capacity.h"
#include "session/credentials.h"
#include "session/peer.h"
#include "session/token_bucket.h"

namespace dread {

class Caller;
class Authenticator;
class Lanes;
class Memory;
class Registry;
class Session;
class Turnstile;
class Upload;
struct Counters;
struct Services;

// A transport calls this when it has dropped a client that stopped reading.
void note_stalled_client(Counters& counters);

// For each Peer::read_next(), the transport calls one of receive(), reject() and end(). Any thread
// may call any method, and none of them waits for the disk, runs for long or throws.
class Stream : public std::enable_shared_from_this<Stream> {
 public:
  struct Context {
    const Services& services;
    Authenticator& authenticator;
    Registry& registry;
    Lanes& lanes;
    Turnstile& turnstile;
    Memory& memory;
    Counters& counters;
    std::chrono::milliseconds client_timeout;  // How long the client has to send its Open.
  };

  Stream(const Context& context, std::shared_ptr<Peer> peer);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  // `message` is a PlayRequest that has not been parsed yet.
  void receive(std::string_view message, Encoding encoding);
  // Refuses the stream because the transport could not accept a message, for the reason given.
  void reject(Code code, const std::string& why);
  void end();

  void begin(Credentials credentials);
  // Call this about once a second. It ends a stream that has stalled, whose key was revoked, or
  // whose Open is late.
  void tick();
  // Ends the stream because the server is stopping. Call it after trying to save the session.
  void end_for_shutdown() { peer_->finish(Code::unavailable, "the server is stopping"); }

 private:
  // Refuses the stream with whatever the job throws.
  void attempt(const auto& job);
  void parse_and_serve(std::string_view message, Encoding encoding);
  void open(const v1::Open& open, std::size_t bytes);
  void start_session(const v1::Open& open, Capacity::Place place);
  void upload(const v1::PlayRequest& request);
  void refuse(const Refusal& refusal);
  std::shared_ptr<Session> session();

  const Context& context_;
  const std::shared_ptr<Peer> peer_;
  // Messages are read one at a time, so this needs no lock.
  std::unique_ptr<Upload> upload_;

  std::mutex mutex_;
  std::shared_ptr<Caller> caller_;
  std::string connection_;
  std::shared_ptr<Session> session_;
  bool opening_ = false;  // An Open, or a part of an upload, is being served.
  SteadyTime waiting_since_ = std::chrono::steady_clock::now();
  bool refused_ = false;
};

}  // namespace dread
