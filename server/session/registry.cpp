#include "session/registry.h"

#include <spdlog/spdlog.h>

namespace dread {
namespace {

// A save costs as much as twenty frames, so a busy server saves each session less often.
constexpr std::uint64_t saves_per_tick = 200;
constexpr std::uint64_t max_ticks_per_save = 5;
// The libraries try to resume several times within this long.
constexpr Duration likely_to_resume_for = 15s;

SteadyTime from_now(Duration time) { return std::chrono::steady_clock::now() + time; }

}  // namespace

Registry::SessionLock::SessionLock(Registry& registry, SessionName name)
    : registry_(registry), name_(std::move(name)) {
  std::unique_lock lock(registry_.mutex_);
  registry_.name_unlocked_.wait(lock,
                                [this] { return registry_.locked_names_.insert(name_).second; });
}

Registry::SessionLock::~SessionLock() {
  const std::scoped_lock lock(registry_.mutex_);
  registry_.locked_names_.erase(name_);
  registry_.name_unlocked_.notify_all();
}

Registry::Registry(const Services& services, Duration resume_window)
    : services_(services),
      resume_window_(resume_window),
      none_overdue_until_(from_now(resume_window)) {
  for (const SessionName& name : services_.store.inherited_sessions()) start_resume_window(name);
  count_returning();
  check_in();
}

void Registry::count_returning() {
  const SteadyTime recent = from_now(resume_window_ - likely_to_resume_for);
  const std::scoped_lock lock(mutex_);
  returning_ = std::ranges::count_if(
      waiting_, [&](const auto& entry) { return entry.second.abandon_at > recent; });
}

std::shared_ptr<Quota> Registry::quota_of(const SessionName& name, const Caller& caller) const {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Quota> quota;
  if (const auto waiting = waiting_.find(name); waiting != waiting_.end()) {
    quota = waiting->second.quota;
  }
  if (const auto live = live_.find(name); live != live_.end()) quota = live->second->quota();
  const bool limited = !caller.trusted();
  return quota && quota->limited() == limited ? quota : std::make_shared<Quota>(limited);
}

void Registry::start_resume_window(const SessionName& name) {
  const std::scoped_lock lock(mutex_);
  if (!live_.contains(name)) waiting_[name].abandon_at = from_now(resume_window_);
}

std::shared_ptr<Session> Registry::add(Session::Setup setup) {
  setup.on_retired = [this](const Session& session, bool ended) {
    spdlog::info("session {} {}", quote(session.name().id),
                 ended ? "ended" : "is saved, and waits to be resumed");
    const std::scoped_lock lock(mutex_);
    const auto entry = live_.find(session.name());
    if (entry == live_.end() || entry->second.get() != &session) return;
    if (!ended) {
      waiting_[session.name()] = {from_now(resume_window_), session.quota(),
                                  session.work_to_recover()};
    }
    live_.erase(entry);
  };
  auto session = std::make_shared<Session>(std::move(setup), services_);
  std::unique_lock lock(mutex_);
  waiting_.erase(session->name());
  const std::shared_ptr<Session> erased = std::exchange(live_[session->name()], session);
  lock.unlock();
  // Erasing a player frees the id of a session that may still be in play.
  if (erased) erased->leave({.closed = v1::CLOSE_REASON_UNSPECIFIED});
  return session;
}

void Registry::tick(std::uint64_t calls_before) {
  count_returning();
  const auto playing = static_cast<std::uint64_t>(playing_count());
  const std::uint64_t ticks_per_save =
      std::clamp<std::uint64_t>(playing / saves_per_tick, 1, max_ticks_per_save);
  std::vector<std::pair<std::shared_ptr<Session>, bool>> due;
  std::unique_lock lock(mutex_);
  for (const auto& [name, session] : live_) {
    const std::uint64_t turn = stable_hash(name.id) / 2 + calls_before;
    if (turn % slices == 0) due.emplace_back(session, turn / slices % ticks_per_save == 0);
  }
  lock.unlock();
  for (const auto& [session, saves] : due) session->tick(saves);
}

void Registry::evict_paused() {
  const std::int64_t excess =
      services_.counters.sessions_paused -
      std::max<std::int64_t>(services_.capacity.max_paused(playing_count()), 0);
  if (excess <= 0) return;
  std::vector<std::pair<SteadyTime, std::shared_ptr<Session>>> paused;
  for (const std::shared_ptr<Session>& session : live()) {
    if (const auto since = session->paused_since()) paused.emplace_back(*since, session);
  }
  std::ranges::sort(paused);
  paused.resize(std::min(paused.size(), static_cast<std::size_t>(excess)));
  for (const auto& [since, session] : paused) {
    session->leave({.code = Code::unavailable,
                    .message = "the server needs the connection of this silent session; resume "
                               "when there is something to send"});
  }
}

void Registry::check_in() {
  std::vector<SessionName> orphans;
  try {
    orphans = services_.store.check_in(resume_window_);
  } catch (const StoreError& error) {
    services_.writer.note_failure(error);
  }
  const std::scoped_lock lock(mutex_);
  orphans_ = std::move(orphans);
  if (!services_.counters.saving) none_overdue_until_ = from_now(resume_window_);
}

void Registry::abandon_overdue() {
  std::unique_lock lock(mutex_);
  const SteadyTime now = from_now(0ms);
  if (now < none_overdue_until_) return;
  std::vector<SessionName> overdue = std::exchange(orphans_, {});
  for (const auto& [name, waiting] : waiting_) {
    if (waiting.abandon_at <= now && overdue.size() < 400) overdue.push_back(name);
  }
  lock.unlock();

  try {
    for (const SessionName& name : overdue) {
      if (!stopping_) abandon(name);
    }
  } catch (const StoreError& error) {
    services_.writer.note_failure(error);
  }
}

void Registry::abandon(const SessionName& name) {
  const SessionLock session_lock(*this, name);
  std::unique_lock lock(mutex_);
  if (live_.contains(name) || waiting_[name].abandon_at > from_now(0ms)) return;
  // If this attempt fails, the next comes one window later.
  waiting_[name].abandon_at = from_now(resume_window_);
  lock.unlock();
  std::optional<SavedGame> saved;
  if (auto claimed = services_.store.claim_abandoned(name, resume_window_)) {
    saved = rebuild(name, std::move(*claimed), services_.store);
  }
  if (!saved) {
    lock.lock();
    waiting_.erase(name);
    return;
  }
  const bool large = work_to_save(*saved->game) > 5ms;
  const std::shared_ptr<Session> session = add({.name = name, .saved = std::move(*saved)});
  session->close({.outcome = "abandoned", .abandoned = true});
  // The memory of an abandoned session is not counted, so a large one is saved and freed before the
  // next is loaded.
  if (large) session->wait_until_saved(from_now(save_timeout));
}

void Registry::start_stopping() {
  stopping_ = true;
  for (const auto& session : live()) session->leave({.closed = v1::CLOSE_REASON_SERVER_STOPPING});
}

bool Registry::wait_until_saved() {
  const SteadyTime deadline = from_now(save_timeout);
  return std::ranges::count_if(live(), [&](const auto& session) {
           return !session->wait_until_saved(deadline);
         }) == 0;
}

std::int64_t Registry::playing_count() const {
  const std::scoped_lock lock(mutex_);
  return std::max<std::int64_t>(std::ssize(live_) - services_.counters.sessions_paused, 0);
}

std::int64_t Registry::waiting_count() const {
  const std::scoped_lock lock(mutex_);
  return std::ssize(waiting_);
}

std::shared_ptr<Session> Registry::find_live(const SessionName& name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = live_.find(name);
  return found == live_.end() ? nullptr : found->second;
}

std::vector<std::shared_ptr<Session>> Registry::live() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<Session>> sessions;
  sessions.reserve(live_.size());
  for (const auto& entry : live_) sessions.push_back(entry.second);
  return sessions;
}

}  // namespace dread
