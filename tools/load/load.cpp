#include "load/load.h"

#include <fmt/format.h>

#include <deque>
#include <queue>
#include <random>

#include "load/network.h"

namespace dread::load {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

// Sessions are spread over the five minutes between snapshots, so that every part of play is there.
constexpr std::size_t script_count = 32;
constexpr Duration longest_head_start = 5min;
// Opening costs far more than playing, so it is paced.
constexpr Duration between_opens = 10ms;
constexpr int max_opening = 4;
constexpr std::chrono::microseconds between_rushed_opens = 500us;
// It takes this many refusals, a second apart, to decide that the server is full.
constexpr int refusals_when_full = 8;
constexpr Duration time_to_settle = 3s;
constexpr Duration timeout = 20s;
// Timers are coarse, so this near to a deadline the network is polled without sleeping.
constexpr Duration spins_within = 2ms;

struct Session {
  struct AwaitedReply {
    std::uint32_t frame_seq;
    Clock::time_point due;
  };

  Script* script = nullptr;
  std::string open;
  std::unique_ptr<Stream> stream;
  std::size_t next_message = 0;
  std::deque<AwaitedReply> unanswered;
  bool rushes = false;
  bool playing = false;
  bool ended = false;
};

class Load {
 public:
  explicit Load(const Plan& plan)
      : plan_(plan),
        period_(Clock::duration(1s) * plan.setting.rate.batch / plan.setting.rate.hz),
        network_(plan.web_socket ? socket_network(plan.endpoint, plan.setting.encoding)
                                 : grpc_network(plan.endpoint)) {
    const std::size_t count = std::min(script_count, static_cast<std::size_t>(plan.sessions));
    for (std::size_t n = 0; n < count; ++n) {
      const auto head_start =
          std::chrono::floor<std::chrono::seconds>(longest_head_start * n / count);
      scripts_.emplace_back(plan.setting, n + 1, head_start);
    }
    v1::PlayRequest close;
    close.mutable_close()->set_outcome("bench");
    close_ = encoded(close, plan.setting.encoding);
  }

  Outcome run() {
    open_all();
    const bool any = outcome_.playing > 0;
    if (any) measure();
    close_all();
    if (!any) throw client::Error(static_cast<int>(error_code_), outcome_.first_error);
    outcome_.refused = plan_.sessions - outcome_.playing;
    std::ranges::sort(outcome_.reply_ms);
    return outcome_;
  }

 private:
  void open_all() {
    Clock::time_point open_deadline = Clock::now() + timeout;
    while (outcome_.playing < plan_.sessions && refusals_ < refusals_when_full && !failed_) {
      const bool wanted = outcome_.playing + opening_ < plan_.sessions;
      if (wanted && opening_ < max_opening && Clock::now() >= next_open_) {
        open_one(scripts_[sessions_.size() % scripts_.size()]);
        ++opening_;
        open_deadline = Clock::now() + timeout;
      }
      if (Clock::now() > open_deadline) {
        failed_ = true;
        note(Code::deadline_exceeded, "an Open was not answered");
      }
      play_until(Clock::now() + between_opens);
    }
  }

  Session& open_one(Script& script) {
    Session& session = sessions_.emplace_back();
    session.script = &script;
    v1::PlayRequest request;
    v1::Open& open = *request.mutable_open() = session.script->open();
    open.set_game(plan_.game);
    open.clear_level();
    open.mutable_level()->set_name(plan_.setting.level.name());
    (*open.mutable_tags())["simulated"] = "true";
    // Each session gets a new profile, because a stored history would change the commands.
    open.mutable_players(0)->set_profile(fmt::format("bench-{:08x}-{}", run_, sessions_.size()));
    session.open = encoded(request, plan_.setting.encoding);
    session.stream = network_->connect(
        {[&](const v1::PlayResponse& response) { on_response(session, response); },
         [&](Code code, const std::string& message) { end(session, code, message); }});
    session.stream->send(session.open);
    ++open_streams_;
    return session;
  }

  void measure() {
    play_until(Clock::now() + time_to_settle);
    from_ = Clock::now();
    to_ = from_ + plan_.length;
    outcome_.from = std::chrono::system_clock::now();
    outcome_.to = outcome_.from + plan_.length;
    // Opening is costly on this side too, and must not make the other sessions' messages late.
    while (outcome_.rushed < plan_.rush && Clock::now() < to_) {
      if (!any_is_due()) {
        open_one(scripts_.front()).rushes = true;
        ++outcome_.rushed;
      }
      play_until(Clock::now() + between_rushed_opens);
    }
    // Play goes on a little longer, so that the last replies are timed under the same load.
    play_until(to_ + 500ms);
  }

  void close_all() {
    schedule_ = {};
    closing_ = true;
    for (Session& session : sessions_) session.stream->send(close_);
    const auto wait = [&](Clock::time_point deadline) {
      while (open_streams_ > 0 && Clock::now() < deadline) play_until(Clock::now() + 50ms);
    };
    wait(Clock::now() + timeout);
    for (Session& session : sessions_) session.stream->cancel();
    wait(Clock::time_point::max());
    sessions_.clear();
  }

  void play_until(Clock::time_point end) {
    for (Clock::time_point now = Clock::now(); now < end; now = Clock::now()) {
      Clock::time_point wake = end;
      if (any_is_due()) {
        const auto [due, session] = schedule_.top();
        schedule_.pop();
        send(*session, due);
      }
      if (!schedule_.empty()) wake = std::min(wake, schedule_.top().first);
      network_->poll(wake - now - spins_within);
    }
  }

  bool any_is_due() const { return !schedule_.empty() && schedule_.top().first <= Clock::now(); }

  void send(Session& session, Clock::time_point due) {
    if (session.ended) return;
    const Script::Message& message = session.script->message(session.next_message++);
    session.stream->send(message.bytes);
    if (measured(due)) {
      ++outcome_.messages;
      outcome_.late_ms = std::max(outcome_.late_ms, Milliseconds(Clock::now() - due).count());
    }
    if (message.wants_reply) session.unanswered.push_back({message.last_frame_seq, due});
    if (session.playing) schedule_.emplace(due + period_, &session);
  }

  void on_response(Session& session, const v1::PlayResponse& response) {
    const v1::Update& update = response.update();
    if (response.has_update() && measured(Clock::now())) {
      ++outcome_.updates;
      outcome_.commands += update.commands_size();
      outcome_.notices += update.notices_size();
    }
    answer(session, update.frame_seq());
    if (session.playing || closing_ || !session.unanswered.empty()) return;
    if (session.next_message < session.script->head_start_messages()) {
      send(session, Clock::now());
      return;
    }
    session.playing = true;
    if (session.rushes) {
      ++outcome_.rushed_in;
    } else {
      --opening_;
      ++outcome_.playing;
      refusals_ = 0;
    }
    // Each session starts at a random offset, because real games do not send in step.
    schedule_.emplace(Clock::now() + Clock::duration(1s) * (phases_() % 100'000) / 100'000,
                      &session);
  }

  void answer(Session& session, std::uint32_t frame_seq) {
    auto& waiting = session.unanswered;
    for (; !waiting.empty() && waiting.front().frame_seq <= frame_seq; waiting.pop_front()) {
      const Milliseconds took = Clock::now() - waiting.front().due;
      if (measured(waiting.front().due) && !session.rushes)
        outcome_.reply_ms.push_back(took.count());
    }
  }

  void end(Session& session, Code code, const std::string& message) {
    session.ended = true;
    --open_streams_;
    answer(session, UINT32_MAX);
    if (code == Code::ok && closing_) return;
    if (session.rushes && !session.playing) return;
    note(code, message);
    if (session.playing) {
      ++outcome_.broken;
      return;
    }
    --opening_;
    failed_ = failed_ || code != Code::resource_exhausted;
    if (Clock::now() >= next_open_) ++refusals_;
    next_open_ = Clock::now() + 1s;
  }

  void note(Code code, const std::string& message) {
    if (!outcome_.first_error.empty()) return;
    error_code_ = code;
    outcome_.first_error = code == Code::ok ? "the server ended a session" : message;
  }

  bool measured(Clock::time_point time) const { return time >= from_ && time < to_; }

  using Turn = std::pair<Clock::time_point, Session*>;

  const Plan& plan_;
  const Clock::duration period_;
  const std::unique_ptr<Network> network_;
  const std::uint32_t run_ = std::random_device()();
  std::minstd_rand phases_{run_};
  std::string close_;
  std::deque<Script> scripts_;
  std::deque<Session> sessions_;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> schedule_;

  int open_streams_ = 0;
  int opening_ = 0;
  int refusals_ = 0;
  Clock::time_point next_open_;
  bool failed_ = false;
  bool closing_ = false;
  Code error_code_ = Code::ok;
  Clock::time_point from_ = Clock::time_point::max();
  Clock::time_point to_ = from_;
  Outcome outcome_;
};

}  // namespace

Outcome run(const Plan& plan) { return Load(plan).run(); }

}  // namespace dread::load
