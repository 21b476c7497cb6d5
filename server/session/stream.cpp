#include "session/stream.h"

#include <spdlog/spdlog.h>

#include "base/invariant.h"
#include "schema/scratch.h"
#include "session/authenticator.h"
#include "session/registry.h"
#include "session/turnstile.h"
#include "session/upload.h"

namespace dread {
namespace {

Work work_to_parse(std::size_t bytes, Encoding encoding) {
  return work_to_read(encoding == Encoding::json ? 2 * bytes : bytes);
}

}  // namespace

void note_stalled_client(Counters& counters) {
  ++counters.streams_stalled;
  spdlog::warn("dropped a client that stopped reading");
}

Stream::Stream(const Context& context, std::shared_ptr<Peer> peer)
    : context_(context), peer_(std::move(peer)) {
  ++context_.counters.streams_open;
}

Stream::~Stream() { --context_.counters.streams_open; }

void Stream::attempt(const auto& job) {
  try {
    job();
  } catch (const Refusal& refusal) {
    refuse(refusal);
  } catch (const std::exception& error) {
    spdlog::error("a stream failed: {}", error.what());
    refuse(Refusal(Code::internal, error.what()));
  }
}

// Nothing is read from a stream until its key has passed.
void Stream::begin(Credentials credentials) {
  auto admit = [this, self = shared_from_this(), credentials = std::move(credentials)] {
    attempt([&] {
      std::shared_ptr<Caller> caller = context_.authenticator.admit(credentials);
      const std::scoped_lock lock(mutex_);
      caller_ = std::move(caller);
      connection_ = credentials.connection;
      peer_->read_next();
    });
  };
  context_.lanes.post_opening(Lane::busy, std::move(admit));
}

// The size of a message predicts the cost of parsing it, so a large one is counted against the
// memory and handed to another thread before it is parsed.
void Stream::receive(std::string_view message, Encoding encoding) {
  attempt([&] {
    const std::shared_ptr<Session> playing = session();
    if (playing) playing->quota()->count_message(message.size());
    Lane lane = lane_for(work_to_parse(message.size(), encoding));
    if (lane == Lane::direct) {
      parse_and_serve(message, encoding);
      return;
    }
    if (playing && playing->quota()->over_processor_share()) lane = Lane::slow;
    const auto held = std::make_shared<Memory::Share>(context_.memory, caller_->trusted());
    held->resize(message.size());
    context_.lanes.post(
        lane, [this, self = shared_from_this(), held, own = std::string(message), encoding] {
          if (!context_.registry.stopping()) attempt([&] { parse_and_serve(own, encoding); });
        });
  });
}

void Stream::parse_and_serve(std::string_view message, Encoding encoding) {
  Scratch<v1::PlayRequest> request;
  parse_request(message, encoding, *request);
  if (Lanes::here() != Lane::direct) check_parsed_size(*request);
  const std::shared_ptr<Session> playing = session();
  if (upload_ || (request->has_upload() && !playing)) {
    upload(*request);
    return;
  }
  check_order(*request, playing != nullptr);
  if (request->has_open()) {
    open(request->open(), message.size());
  } else if (request->has_batch()) {
    playing->play(request->batch(), message.size());
  } else {
    playing->close({.outcome = checked_outcome(request->close().outcome())});
  }
}

void Stream::upload(const v1::PlayRequest& request) {
  if (!request.has_upload()) {
    throw Refusal(Code::invalid_argument,
                  "upload: this stream has a recording; send its next part");
  }
  if (!upload_) {
    caller_->count_attempt(connection_);
    upload_ = std::make_unique<Upload>(context_.services, context_.registry, caller_);
  }
  std::unique_lock lock(mutex_);
  if (refused_) return;
  opening_ = true;
  lock.unlock();

  const auto play_part = [this, part = request.upload()] {
    v1::PlayResponse response;
    *response.mutable_uploaded() = upload_->add(part);
    peer_->send(response);
    if (response.uploaded().stored()) {
      peer_->finish(Code::ok, "");
      return;
    }
    const std::scoped_lock waiting(mutex_);
    opening_ = false;
    waiting_since_ = std::chrono::steady_clock::now();
    peer_->read_next();
  };
  context_.lanes.post_upload([this, self = shared_from_this(), play_part] { attempt(play_part); });
}

void Stream::open(const v1::Open& open, std::size_t bytes) {
  invariant(caller_ != nullptr, "nothing is read from a stream until its key is accepted");
  const auto place = std::make_shared<Capacity::Place>();
  if (open.resume().token().empty()) {
    caller_->count_attempt(connection_);
    // This comes before the wait, so that a full server says so at once.
    *place = context_.services.capacity.reserve([&] { return context_.registry.seats_needed(); });
  }
  const auto held = std::make_shared<Memory::Share>(context_.memory, caller_->trusted());
  if (Lanes::here() != Lane::direct) held->resize(open.SpaceUsedLong());
  std::unique_lock lock(mutex_);
  if (refused_) return;
  opening_ = true;
  lock.unlock();

  auto start = [this, self = shared_from_this(), open, held, place] {
    held->release();
    attempt([&] { start_session(open, std::move(*place)); });
  };
  context_.turnstile.post(
      [&lanes = context_.lanes, lane = context_.registry.lane_for(open, bytes),
       start = std::move(start)]() mutable { lanes.post_opening(lane, std::move(start)); });
}

void Stream::start_session(const v1::Open& open, Capacity::Place place) {
  const auto attach = [&](std::shared_ptr<Session> opened) {
    place.reset();  // It now counts as in play.
    const std::scoped_lock lock(mutex_);
    session_ = std::move(opened);
  };
  context_.registry.open(open, {caller_, connection_, peer_, attach});
}

void Stream::reject(Code code, const std::string& why) { refuse(Refusal(code, why)); }

void Stream::end() {
  if (const std::shared_ptr<Session> playing = session()) {
    playing->leave({});
  } else {
    peer_->finish(Code::ok, "");
  }
}

void Stream::tick() {
  peer_->drop_if_stalled();
  std::unique_lock lock(mutex_);
  // A stream that is being opened has no session yet through which it could be ended.
  if (opening_ && !session_) return;
  const bool revoked = caller_ && caller_->revoked();
  const bool late =
      !opening_ && std::chrono::steady_clock::now() - waiting_since_ > context_.client_timeout;
  lock.unlock();
  if (revoked) {
    refuse(
        Refusal(Code::unauthenticated, "this key has been revoked, or the server now needs one"));
  }
  if (late) refuse(Refusal(Code::deadline_exceeded, "open: none came; send it first"));
}

void Stream::refuse(const Refusal& refusal) {
  std::unique_lock lock(mutex_);
  if (std::exchange(refused_, true)) return;
  lock.unlock();
  ++context_.counters.streams_refused;
  spdlog::debug("refused a stream with status {}", static_cast<int>(refusal.code()));
  if (const std::shared_ptr<Session> playing = session()) {
    playing->leave({.code = refusal.code(), .message = refusal.what()});
  } else {
    peer_->finish(refusal.code(), refusal.what());
  }
}

std::shared_ptr<Session> Stream::session() {
  const std::scoped_lock lock(mutex_);
  return session_;
}

}  // namespace dread
