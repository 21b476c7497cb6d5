// One session moment by moment, a page at a time.
#include <fmt/format.h>

#include "analytics/questions.h"
#include "store/packing.h"

namespace dread {
namespace {

// With its commands, a page stays under the 4 MiB that gRPC clients take by default.
constexpr std::size_t page_bytes = std::size_t{1} << 20U;
constexpr std::int64_t page_commands = 2000;

// The next row of the journal to read, and the last command that was given before it.
struct Cursor {
  std::int64_t record = 0;
  std::int64_t command = 0;
};

Cursor cursor_in(std::string_view text) {
  const std::size_t dot = std::min(text.find('.'), text.size());
  return {number_in_token(text.substr(0, dot), "cursor"),
          number_in_token(text.substr(std::min(dot + 1, text.size())), "cursor")};
}

}  // namespace

void get_timeline(const v1::GetTimelineRequest& request, v1::GetTimelineResponse& response,
                  Inquiry& inquiry) {
  const std::int64_t session =
      inquiry.find_session(request.session_id(), *response.mutable_session());
  const Cursor from = cursor_in(request.cursor());
  Cursor to = from;
  std::size_t bytes = 0;
  stored::Timeline timeline;
  inquiry.db->select(
      {R"(SELECT first_record, command_seq, timeline FROM journal
                         WHERE session = ? AND first_record >= ? ORDER BY first_record)",
       {session, from.record}},
      [&](const Row& row) {
        response.set_more(bytes >= page_bytes || to.command - from.command >= page_commands);
        if (response.more()) return false;
        const int before = timeline.samples_size();
        unpack_into(row.text(2), timeline);
        for (int i = before; i < timeline.samples_size(); ++i) {
          bytes += timeline.samples(i).ByteSizeLong();
        }
        to = {row.whole(0) + 1, row.whole(1)};
        return true;
      });
  response.set_cursor(fmt::format("{}.{}", to.record, to.command));
  response.mutable_samples()->Swap(timeline.mutable_samples());
  inquiry.list({"SELECT * FROM commands WHERE session_id = ? AND seq > ? AND seq <= ? ORDER BY seq",
                {request.session_id(), from.command, to.command}},
               *response.mutable_commands());

  const std::vector<Identity> players = inquiry.players_of(session);
  for (v1::Sample& sample : *response.mutable_samples()) {
    for (v1::PlayerSample& player : *sample.mutable_players()) {
      player.set_player_id(players.at(player.slot()).id);
    }
    if (response.maps().empty() || response.maps().rbegin()->attempt() != sample.attempt()) {
      v1::AttemptMap& map = *response.add_maps();
      map.set_attempt(sample.attempt());
      *map.mutable_level() = inquiry.map_of(session, sample.attempt());
    }
  }
}

}  // namespace dread
