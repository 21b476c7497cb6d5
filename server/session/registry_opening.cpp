// How an Open becomes a session: a new one, or one that is resumed.
#include <spdlog/spdlog.h>

#include "game/output.h"
#include "game/protocol.h"
#include "session/registry.h"
#include "store/keys.h"

namespace dread {
namespace {

std::unique_ptr<Memory::Share> memory_for(const Game& game, const Caller& caller,
                                          Capacity& capacity) {
  auto share = std::make_unique<Memory::Share>(capacity.memory(), caller.trusted());
  share->resize(bytes_held_by(game));
  return share;
}

}  // namespace

// A costly Open goes to the slow lane, so that new games do not queue behind it.
Lane Registry::lane_for(const v1::Open& open, std::size_t bytes) const {
  constexpr Duration longest_opening = 20ms;
  Work work = work_to_read(bytes);
  if (open.resume().token().empty()) {
    const auto file = services_.catalog.find_level(open.level().name());
    if (file) work += Work(8 * (file->rooms_size() + file->links_size()));
    return work > longest_opening ? Lane::slow : Lane::busy;
  }
  const std::scoped_lock lock(mutex_);
  const SessionName first{.id = open.session_id()};
  for (auto at = live_.lower_bound(first); at != live_.end() && at->first.id == first.id; ++at) {
    work += at->second->work_to_recover();
  }
  for (auto at = waiting_.lower_bound(first); at != waiting_.end() && at->first.id == first.id;
       ++at) {
    work += at->second.work_to_recover;
  }
  return work > 5 * longest_opening ? Lane::slow : Lane::busy;
}

void Registry::open(const v1::Open& open, const OpeningStream& stream) {
  if (stopping_) throw Refusal(Code::unavailable, "the server is stopping");
  const bool resuming = !open.resume().token().empty();
  const bool was_saving = services_.counters.saving;
  std::optional<SessionName> name;
  std::optional<SessionLock> session_lock;
  std::optional<PreparedSession> prepared;
  try {
    if (resuming) {
      SessionRow row = find_resumed(open, *stream.caller);
      name = {.id = open.session_id(), .game = row.game};
      quota_of(*name, *stream.caller)->count_resume();
      session_lock.emplace(*this, *name);
      prepared = resume(*name, std::move(row), open, stream);
    } else {
      name = {.id = open.session_id().empty() ? random_hex(8) : open.session_id(),
              .game = stream.caller->game_meant_by(open.game())};
      stream.caller->check_may_play(name->game);
      session_lock.emplace(*this, *name);
      prepared = create(*name, open, stream);
    }
  } catch (const StoreError& error) {
    services_.writer.note_failure(error);
    // A commit that an outage cut short may have happened, and made the session this server's.
    if (was_saving && name) start_resume_window(*name);
    throw Refusal(Code::unavailable,
                  fmt::format("the server cannot save just now: {}", error.what()));
  }
  if (!prepared) return;
  services_.writer.note_success();

  v1::Opened& opened = prepared->first_response.opened;
  opened.set_session_id(name->id);
  opened.set_seed(prepared->setup.saved.row.seed);
  opened.set_resume_window_ms(static_cast<std::uint32_t>(resume_window_.count()));
  prepared->setup.name = *name;
  prepared->setup.peer = stream.peer;
  prepared->setup.caller = stream.caller;
  ++(resuming ? services_.counters.sessions_resumed : services_.counters.sessions_opened);
  spdlog::info("session {} of {} {}", quote(name->id), quote(name->game),
               resuming ? "resumed" : "opened");
  const std::shared_ptr<Session> session = add(std::move(prepared->setup));
  stream.attach(session);
  session->begin(std::move(prepared->first_response));
}

Registry::PreparedSession Registry::create(const SessionName& name, const v1::Open& open,
                                           const OpeningStream& stream) {
  Caller& caller = *stream.caller;
  PreparedSession prepared;
  Session::Setup& setup = prepared.setup;
  setup.connection_seat =
      caller.acquire_connection_seat(stream.connection, Caller::For::new_session);
  setup.seat = caller.acquire_seat(Caller::For::new_session);
  const auto taken = [&] {
    return Refusal(
        Code::already_exists,
        fmt::format("open.session_id: {} is taken; send its resume token to go on with it",
                    quote(name.id)));
  };
  if (lacks_resume_token(open)) {
    if (services_.store.find_session(name)) throw taken();
    throw missing_resume_token();
  }
  v1::Opened& opened = prepared.first_response.opened;
  opened.set_resume_token(random_hex(16));
  const std::string token_hash = hash_of(opened.resume_token());
  StoredHistory storage(services_, name.game);
  Opening opening = prepare_opening(open, {services_.catalog, &storage},
                                    {caller.trusted(), token_hash}, seed_from(random_hex(6)));
  caller.count_new_session();
  add_histories(opening, storage);
  setup.saved.game = std::make_unique<Game>(opening);
  setup.memory = memory_for(*setup.saved.game, caller, services_.capacity);

  const NewSession session{name.id,
                           name.game,
                           open.level().name(),
                           opening.tuning->name(),
                           opening.start.seed(),
                           token_hash,
                           {open.tags().begin(), open.tags().end()}};
  const Append first = Journal::first_append(opening);
  const auto claim = services_.store.create_session(session, first);
  if (!claim) throw taken();
  setup.saved.row = {.claim = *claim,
                     .game = name.game,
                     .seed = opening.start.seed(),
                     .token_hash = token_hash,
                     .next_record = 1};
  setup.saved.tail = {.base_bytes = first.records.size()};
  setup.quota = std::make_shared<Quota>(!caller.trusted());
  setup.quota->allow_level(open.level().name(), first.records.size());
  return prepared;
}

// A key of one game looks only among that game's sessions, so it cannot tell what others have.
SessionRow Registry::find_resumed(const v1::Open& open, const Caller& caller) {
  const std::string& id = open.session_id();
  std::vector<SessionRow> rows;
  if (caller.game().empty()) {
    rows = services_.store.find_sessions(id);
  } else {
    caller.check_may_play(caller.game_meant_by(open.game()));
    if (auto row = services_.store.find_session({.id = id, .game = caller.game()})) {
      rows.push_back(std::move(*row));
    }
  }
  const SessionRow* row = find_by(rows, &SessionRow::token_hash, hash_of(open.resume().token()));
  if (row != nullptr) return *row;
  if (find_by(rows, &SessionRow::game, caller.game_meant_by(open.game())) == nullptr) {
    throw no_such_session(id);
  }
  throw Refusal(Code::permission_denied, "open.resume.token: it is not this session's token");
}

// A resume gets its seats even if none is free, because its player has already been admitted.
std::optional<Registry::PreparedSession> Registry::resume(const SessionName& name, SessionRow row,
                                                          const v1::Open& open,
                                                          const OpeningStream& stream) {
  const auto read_again = [&] {
    const std::optional<SessionRow> now = services_.store.find_session(name);
    if (!now || now->claim.session != row.claim.session) {
      throw no_such_session(name.id);
    }
    row = *now;
  };
  // An Open can lie unread in a frozen server long after its game has resumed somewhere else.
  const auto check_still_wanted = [&] {
    if (stream.peer->gone()) throw Refusal(Code::unavailable, "the client has gone");
  };
  if (const std::shared_ptr<Session> old = find_live(name)) {
    check_still_wanted();
    // While its saves are failing no other stream could load the session, so the old stream keeps
    // it.
    if (!old->failing()) old->leave({.closed = v1::CLOSE_REASON_REPLACED});
    if (!old->wait_until_saved(std::chrono::steady_clock::now() + save_timeout)) {
      throw Refusal(Code::unavailable, "the server cannot save just now; try again");
    }
  }
  // This server may have claimed it since the row was read: for another resume, or to wake it.
  read_again();
  check_still_wanted();

  std::optional<SavedGame> saved;
  if (auto claimed = services_.store.claim_session(name, row.claim.epoch)) {
    start_resume_window(name);  // It is this server's now, whatever becomes of this stream.
    saved = rebuild(name, std::move(*claimed), services_.store);
  }
  if (!saved) {
    read_again();
    if (!row.ended) {
      throw Refusal(Code::unavailable, "another server took the session meanwhile; try again");
    }
    v1::PlayResponse response;
    response.mutable_closed()->set_saved_frame_seq(row.frame_seq);
    stream.peer->send(response);
    stream.peer->finish(Code::ok, "");
    return std::nullopt;
  }

  Caller& caller = *stream.caller;
  PreparedSession prepared;
  Session::Setup& setup = prepared.setup;
  setup.quota = quota_of(name, caller);
  setup.quota->charge_processor(saved->tail.replay);
  setup.memory = memory_for(*saved->game, caller, services_.capacity);
  setup.connection_seat =
      caller.acquire_connection_seat(stream.connection, Caller::For::returning_session);
  setup.seat = caller.acquire_seat(Caller::For::returning_session);
  setup.saved = std::move(*saved);
  prepared.first_response.opened.set_resume_token(open.resume().token());
  if (!open.resume().fresh()) add_missed(open.resume(), prepared);
  return prepared;
}

void Registry::add_missed(const v1::Resume& resume, PreparedSession& prepared) {
  Session::FirstResponse& first_response = prepared.first_response;
  const SavedGame& saved = prepared.setup.saved;
  first_response.skip_through = resume.last_command_seq();
  const CommandSeq given = saved.game->director().last_command_seq();
  if (first_response.skip_through >= given) return;
  // A game that is further behind than this has lost count, and reading them all could take
  // minutes.
  constexpr CommandSeq max_missed = 20'000;
  const CommandSeq after =
      std::max(first_response.skip_through, given - std::min(given, max_missed));
  first_response.missed = services_.store.commands_after(saved.row.claim.session, after);
  const std::size_t owed = given - first_response.skip_through;
  if (first_response.missed.size() >= owed) return;
  write({"commands_lost",
         fmt::format("{} commands cannot be sent again: the server's disk failed, or they are "
                     "before the last {}; catch up from the status",
                     owed - first_response.missed.size(), max_missed)},
        *first_response.opened.add_notices());
}

}  // namespace dread
