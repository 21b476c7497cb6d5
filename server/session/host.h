// The server without its transports: sessions, keys, saving, and the periodic background jobs.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "session/authenticator.h"
#include "session/contention.h"
#include "session/registry.h"
#include "session/stream.h"
#include "session/turnstile.h"

namespace dread {

// Any thread may call anything.
class Host {
 public:
  struct Settings {
    Authenticator::Policy keys;
    Duration resume_window = 120s;
    // How long a client may go without sending its Open, or a frame.
    Duration client_timeout = 30s;
    Duration journal_lifetime{};    // 0 keeps journals for ever.
    std::int64_t max_sessions = 0;  // 0 is as many as the machine holds.
    Duration tick = 1s;
  };

  Host(Store& store, Catalog& catalog, const Settings& settings);
  ~Host() { stop(); }  // NOLINT(bugprone-exception-escape): unsaved play must not pass quietly.

  // A transport calls this for each new stream. It must keep the result until the stream is over,
  // and call begin() on it as soon as the peer is ready to be called.
  std::shared_ptr<Stream> connect(std::shared_ptr<Peer> peer);
  // Saves every session and finishes every stream. False if something could not be saved.
  bool stop();

  Authenticator& authenticator() { return authenticator_; }
  Turnstile& turnstile() { return turnstile_; }
  Counters& counters() { return counters_; }
  const Capacity& capacity() const { return capacity_; }
  const Registry& registry() const { return registry_; }

 private:
  void run_every(Duration period, void (Host::*job)());
  void tick_a_slice();
  void tick();
  void check_in();
  void clean_up();
  void erase();
  void load_files();
  std::vector<std::shared_ptr<Stream>> streams();

  const Settings settings_;
  Counters counters_;
  Capacity capacity_;
  Contention contention_;
  Authenticator authenticator_;
  Writer writer_;
  Lanes lanes_;
  Services services_;
  Registry registry_;
  Turnstile turnstile_;
  Stream::Context context_;

  std::mutex mutex_;
  std::condition_variable stop_asked_;
  bool stopping_ = false;
  std::vector<std::weak_ptr<Stream>> streams_;
  std::uint64_t slices_ticked_ = 0;
  // Each periodic job has its own thread, so that a slow disk or a large file delays only that job.
  std::vector<std::thread> job_threads_;
};

}  // namespace dread
