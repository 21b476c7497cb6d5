// How a session saves, what it tells the game meanwhile, and how its stream ends.
#include "session/session.h"

namespace dread {

// Frames that are sent again after a crash must give the same commands. A history, tuning or level
// from outside the stream might not arrive at the same frame twice, so the game hears nothing that
// came after it until the journal says where it was.
void Session::keep_silent_until_saved() {
  if (!failing_) silent_until_ = journal_.added();
}

void Session::save() {
  hurry_ = saving_;
  if (saving_) return;
  std::shared_ptr<const Append> append = journal_.next_append();
  if (!append) return;
  saving_ = true;
  services_.writer.submit(std::move(append),
                          [self = shared_from_this()](Saved saved) { self->on_saved(saved); });
}

// False if the journal is full until the disk catches up. A failing disk is not waited for.
bool Session::make_space() {
  if (journal_.overflowing()) failing_ ? journal_.open_gap() : save();
  return !journal_.overflowing();
}

void Session::on_saved(Saved saved) {
  const std::scoped_lock lock(mutex_);
  saving_ = false;
  save_finished_.notify_all();
  if (saved == Saved::failed) {
    on_failure();
  } else if (saved == Saved::claim_lapsed) {
    farewell_ = {.closed = v1::CLOSE_REASON_REPLACED};
    retire();
  } else {
    journal_.saved();
    if (std::exchange(failing_, false) || hurry_) save();
    if (farewell_ && journal_.all_saved()) retire();
  }
  if (awaiting_space_ && !fetching_ && !farewell_) play_on_later();
  talk();
}

// The session goes on, and each tick offers the same append again.
void Session::on_failure() {
  silent_until_ = 0;
  if (farewell_) {
    say({.code = Code::unavailable,
         .message = "the server cannot save just now; it keeps the session and will try again"});
  } else if (!failing_) {
    updates_.add(Notice{"not_saving",
                        "the server cannot save just now; play goes on, and saved_frame_seq will "
                        "move again when it can"});
  }
  failing_ = true;
}

// Tells the game what it may hear, and asks for its next message if there is space for one.
void Session::talk() {
  if (!peer_ || farewell_ || fetching_ || awaiting_space_) return;
  const bool silent = journal_.saved_records() < silent_until_;
  silent ? save() : updates_.send_if_due(*peer_, journal_.saved_frame_seq());
  if (make_space() && std::exchange(owes_read_, false)) peer_->read_next();
}

void Session::close(Ending ending) {
  const std::scoped_lock lock(mutex_);
  if (farewell_) return;
  ended_ = true;
  ++(ending.abandoned ? services_.counters.sessions_abandoned : services_.counters.sessions_closed);
  journal_.end(std::move(ending));
  leave_locked({.closed = v1::CLOSE_REASON_UNSPECIFIED});
}

void Session::leave(Farewell farewell) {
  const std::scoped_lock lock(mutex_);
  leave_locked(std::move(farewell));
  if (!retired_) save();
}

void Session::leave_locked(Farewell farewell) {
  if (farewell_) return;
  farewell_ = std::move(farewell);
  journal_.ask_for_checkpoint();
  save();
}

bool Session::failing() {
  const std::scoped_lock lock(mutex_);
  return failing_;
}

bool Session::wait_until_saved(SteadyTime deadline) {
  std::unique_lock lock(mutex_);
  save_finished_.wait_until(lock, deadline, [this] { return !saving_; });
  return retired_;
}

void Session::say(const Farewell& farewell) {
  seat_.reset();
  const std::shared_ptr<Peer> peer = std::exchange(peer_, nullptr);
  if (!peer) return;
  // A stream that was replaced gets no more commands: they are the new stream's to carry out.
  if (farewell.closed != v1::CLOSE_REASON_REPLACED && journal_.saved_records() >= silent_until_) {
    updates_.send_news(*peer, journal_.saved_frame_seq());
  }
  if (farewell.closed) {
    v1::PlayResponse response;
    response.mutable_closed()->set_saved_frame_seq(journal_.saved_frame_seq());
    response.mutable_closed()->set_reason(*farewell.closed);
    peer->send(response);
  }
  peer->finish(farewell.code, farewell.message);
}

void Session::retire() {
  retired_ = true;
  on_retired_(*this, ended_);
  say(*farewell_);
}

}  // namespace dread
