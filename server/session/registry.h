// Owns the live sessions: opens them, resumes them, and ends those that are never resumed.
// registry_opening.cpp has opening and resuming, and registry.cpp the rest.
#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "session/session.h"

namespace dread {

// Any thread may call anything. Only tick(), lane_for() and the counts never wait for the disk.
class Registry {
 public:
  // A stream that has sent its Open.
  struct OpeningStream {
    std::shared_ptr<Caller> caller;
    std::string connection;
    std::shared_ptr<Peer> peer;
    // Called with the session before it can ask the peer for a message.
    std::function<void(std::shared_ptr<Session>)> attach;
  };

  // The resume window of each unfinished session that it inherits from the store starts now.
  Registry(const Services& services, Duration resume_window);

  // Picks a lane by the estimated cost of this Open, whose message was `bytes` long.
  Lane lane_for(const v1::Open& open, std::size_t bytes) const;
  // Opens or resumes a session, and attaches the stream to it. If the session to resume has ended,
  // it sends Closed and finishes the peer instead. Throws a Refusal.
  void open(const v1::Open& open, const OpeningStream& stream);

  // Each call ticks one slice of the sessions, so that their periodic work does not all come at
  // once.
  static constexpr int slices = 5;
  void tick(std::uint64_t calls_before);
  // Ends the streams that have been paused longest, when their connections are needed for play.
  void evict_paused();
  // Call this about once a second, on a thread that other work cannot delay. See Store::check_in.
  void check_in();
  // Ends the sessions whose resume window has run out, on this server or on one that has gone.
  void abandon_overdue();
  // Refuses new sessions, and tells every stream to resume later. It may be called more than once.
  void start_stopping();
  // Call this after start_stopping(). Returns false if something could not be saved.
  bool wait_until_saved();

  bool stopping() const { return stopping_; }
  std::int64_t playing_count() const;
  std::int64_t waiting_count() const;
  Capacity::Sessions seats_needed() const { return {playing_count(), returning_}; }

 private:
  // A session that is saved and out of memory, and has no stream.
  struct Waiting {
    SteadyTime abandon_at;
    std::shared_ptr<Quota> quota;  // Null if it has not been in play on this server.
    Work work_to_recover{};
  };
  struct PreparedSession {
    Session::Setup setup;
    Session::FirstResponse first_response;
  };
  // One thread at a time opens, resumes or abandons any one session.
  class SessionLock {
   public:
    SessionLock(Registry& registry, SessionName name);
    SessionLock(const SessionLock&) = delete;
    SessionLock& operator=(const SessionLock&) = delete;
    ~SessionLock();

   private:
    Registry& registry_;
    SessionName name_;
  };

  static constexpr Duration save_timeout = 5s;

  PreparedSession create(const SessionName& name, const v1::Open& open,
                         const OpeningStream& stream);
  // Finds the session that matches the id and the resume token of the Open. Throws a Refusal.
  SessionRow find_resumed(const v1::Open& open, const Caller& caller);
  std::optional<PreparedSession> resume(const SessionName& name, SessionRow row,
                                        const v1::Open& open, const OpeningStream& stream);
  void add_missed(const v1::Resume& resume, PreparedSession& prepared);
  std::shared_ptr<Quota> quota_of(const SessionName& name, const Caller& caller) const;
  void abandon(const SessionName& name);
  void count_returning();
  // Starts the session's resume window, unless the session is live on this server.
  void start_resume_window(const SessionName& name);
  std::shared_ptr<Session> add(Session::Setup setup);
  std::shared_ptr<Session> find_live(const SessionName& name) const;
  std::vector<std::shared_ptr<Session>> live() const;

  const Services& services_;
  const Duration resume_window_;
  std::atomic<bool> stopping_ = false;
  std::atomic<std::int64_t> returning_ = 0;  // As of the last tick.

  mutable std::mutex mutex_;  // Never held while a session is called.
  std::set<SessionName> locked_names_;
  std::condition_variable name_unlocked_;
  std::map<SessionName, std::shared_ptr<Session>> live_;  // In play, or paused.
  std::map<SessionName, Waiting> waiting_;
  std::vector<SessionName> orphans_;  // Unfinished sessions of servers that have gone.
  // No session is abandoned before this time. Games cannot resume while the store is failing, so
  // each gets the whole window again afterwards.
  SteadyTime none_overdue_until_;
};

}  // namespace dread
