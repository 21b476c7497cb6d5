// Any messages on a stream, against the real sessions and store. Whatever they were, the session
// must come back from the store as it was left.
#include <spdlog/spdlog.h>

#include "fuzz/message_maker.h"
#include "store/keys.h"
#include "store/sqlite_store.h"
#include "support/client.h"
#include "support/scratch_folder.h"

namespace dread {
namespace {

struct Server {
  Server() { spdlog::set_level(spdlog::level::err); }

  ScratchFolder folder;
  std::unique_ptr<Store> store = open_sqlite_store(folder.path());
  Catalog catalog;
  Host host{*store, catalog, {.journal_lifetime = 1s}};
  int games = 0;
};

void require(bool truth, const std::string& what) {
  if (!truth) throw std::logic_error(what);
}

// Mostly a frame, whose clock mostly runs forwards.
v1::PlayRequest next_request(MessageMaker& maker, std::uint32_t& clock_ms) {
  v1::PlayRequest request;
  const std::uint8_t kind = maker.byte();
  if (kind == 255) {
    maker.fill(request);
    return request;
  }
  v1::Frame& frame = *request.mutable_batch()->add_frames();
  frame.set_game_time_ms(clock_ms += kind * 100U);
  maker.fill(frame);
  return request;
}

void fuzz(MessageMaker maker) {
  // OpenSSL has to start before the server, so that it cleans up after the server's threads.
  static const std::string first_use = random_hex(1);
  static Server server;
  v1::PlayRequest request;
  maker.fill(*request.mutable_open());
  // No run may meet the history or the sessions of another.
  request.mutable_open()->set_game(std::to_string(++server.games));
  request.mutable_open()->clear_session_id();
  if (request.open().seed() == 0) request.mutable_open()->set_seed(1);

  Client client(server.host);
  for (std::uint32_t clock_ms = 0; client.send(request) && !maker.spent();) {
    request = next_request(maker, clock_ms);
  }
  request.Clear();
  request.mutable_batch()->set_reply(true);
  client.send(request);
  const bool was_open = client.hang_up();
  const Client::Heard before = client.wait_for_end();
  require(before.code != Code::internal && before.code != Code::unavailable, "the server failed");
  if (!before.opened || before.closed) return;

  Client again(server.host);
  again.send(resume_of(*before.opened, 0));
  request.mutable_close();
  again.send(request);
  const Client::Heard after = again.wait_for_end();
  require(after.opened && after.closed, "it did not resume");
  require(after.commands.size() == before.commands.size(), "commands were lost");
  const std::string left = before.last_update.status().DebugString();
  const std::string found = after.opened->status().DebugString();
  require(!was_open || left == found, "it was left as\n" + left + "and found as\n" + found);
}

}  // namespace
}  // namespace dread

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  dread::fuzz(dread::MessageMaker({data, size}));
  return 0;
}
