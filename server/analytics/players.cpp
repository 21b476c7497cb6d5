// One player: their profile, all that is stored about them, and erasing it.
#include <fmt/format.h>

#include <map>

#include "analytics/questions.h"
#include "store/packing.h"

namespace dread {
namespace {

// One id in two games may be two people, so there must be no doubt which is meant.
std::string game_of(const std::string& profile, const std::string& named, const Inquiry& inquiry) {
  Repeated<std::string> games;
  const std::string wanted = inquiry.game(named);
  inquiry.list({R"(SELECT game FROM (SELECT game FROM session_players WHERE profile = ?1
                                     UNION SELECT game FROM players WHERE profile = ?1) AS theirs
                   WHERE ?1 <> '' AND ?2 IN (game, '') ORDER BY game)",
                {profile, wanted}},
               games);
  if (games.size() == 1) return games[0];
  if (games.empty()) {
    throw Refusal(Code::not_found, "there is no player with the profile " + quote(profile));
  }
  throw Refusal(Code::invalid_argument,
                fmt::format("game: {} games have that profile, such as {} and {}; say which",
                            games.size(), quote(games[0]), quote(games[1])));
}

Query sessions_of(const std::string& profile, const std::string& game, const Inquiry& inquiry) {
  v1::SessionFilter filter;
  filter.set_game(game);
  filter.set_player(profile);
  return inquiry.from_sessions(filter);
}

// Picks one player's part out of a session's journal.
class Extract {
 public:
  Extract(const Repeated<v1::Participant>& parts, v1::PlayerSession& out) : out_(out) {
    for (const v1::Participant& part : parts) ids_[std::to_string(part.slot())] = part.player_id();
  }

  void take(const stored::Record& record) {
    for (const stored::Join& join : record.start().joins()) take(join);
    for (const stored::Join& join : record.frame().joins()) take(join);
    const v1::Frame& frame = record.frame().frame();
    for (const stored::Reading& reading : record.frame().readings()) take(reading, frame);
    v1::Frame own;
    for (v1::PlayerState state : frame.players()) {
      if (name(*state.mutable_player_id())) *own.add_players() = std::move(state);
    }
    for (v1::GameEvent event : frame.events()) {
      if (std::string* player = player_in(event); player != nullptr && name(*player)) {
        *own.add_events() = std::move(event);
      }
    }
    if (own.players().empty() && own.events().empty()) return;
    own.set_seq(frame.seq());
    own.set_game_time_ms(frame.game_time_ms());
    *out_.add_frames() = std::move(own);
  }

  void take(const v1::Sample& sample) {
    for (v1::PlayerSample player : sample.players()) {
      player.set_player_id(std::to_string(player.slot()));
      if (!name(*player.mutable_player_id())) continue;
      v1::Sample& own = *out_.add_samples();
      own.set_at_s(sample.at_s());
      own.set_attempt(sample.attempt());
      *own.add_players() = std::move(player);
    }
  }

 private:
  static std::string* player_in(v1::GameEvent& event) {
    if (event.has_damage()) return event.mutable_damage()->mutable_player_id();
    if (event.has_kill()) return event.mutable_kill()->mutable_player_id();
    if (event.has_sound()) return event.mutable_sound()->mutable_player_id();
    return event.has_leave() ? event.mutable_leave()->mutable_player_id() : nullptr;
  }

  // Turns a slot into the player's id. False if it is someone else's.
  bool name(std::string& slot) const {
    const auto found = ids_.find(slot);
    if (found != ids_.end()) slot = found->second;
    return found != ids_.end();
  }

  void take(const stored::Join& join) {
    v1::Player player = join.player();
    player.set_id(std::to_string(join.slot()));
    if (name(*player.mutable_id())) *out_.add_settings() = std::move(player);
  }

  void take(const stored::Reading& reading, const v1::Frame& frame) {
    if (!ids_.contains(std::to_string(reading.slot()))) return;
    v1::FaceReading& face = *out_.add_faces();
    face.set_game_time_ms(frame.game_time_ms());
    face.set_no_face(reading.no_face());
    face.set_fright(reading.fright() / 1000.0);
    *face.mutable_cues_met() = reading.cues_met();
    if (reading.has_scores()) *face.mutable_scores() = reading.scores();
  }

  std::map<std::string, std::string> ids_;
  v1::PlayerSession& out_;
};

// From that row of its journal. Returns the row to go on from, or 0 when it is whole.
std::int64_t export_session(std::int64_t key, std::int64_t from_record, const std::string& profile,
                            v1::PlayerSession& out, const Inquiry& inquiry) {
  inquiry.describe_session(key, *out.mutable_session());
  out.mutable_session()->clear_players();
  const std::string& id = out.session().id();
  Repeated<v1::Participant> parts;
  inquiry.list_participants({"session_id = ? AND profile = ? ORDER BY slot", {id, profile}}, parts);
  if (from_record == 0) {
    const Query theirs{
        "session = ?1 AND slot IN (SELECT slot FROM session_player "
        "WHERE session = ?1 AND profile = ?2)",
        {key, profile}};
    *out.mutable_parts() = parts;
    inquiry.list_rooms(theirs, *out.mutable_rooms());
    inquiry.list(Query{"SELECT * FROM commands WHERE seq IN (SELECT seq FROM command WHERE"} +
                     theirs + Query{") AND session_id = ? ORDER BY seq", {id}},
                 *out.mutable_commands());
  }

  std::int64_t next_record = 0;
  std::size_t bytes = 0;
  const auto read = [&](const Row& row) {
    if (bytes >= page_bytes) {
      next_record = row.whole(0);
      return false;
    }
    stored::Chunk chunk;
    stored::Timeline timeline;
    unpack_into(row.text(1), chunk);
    unpack_into(row.text(2), timeline);
    v1::PlayerSession part;
    Extract extract(parts, part);
    for (const stored::Record& record : chunk.records()) extract.take(record);
    for (const v1::Sample& sample : timeline.samples()) extract.take(sample);
    bytes += part.ByteSizeLong();
    out.MergeFrom(part);
    return true;
  };
  inquiry.db->select({R"(SELECT first_record, records, timeline FROM journal
                         WHERE session = ? AND first_record >= ? ORDER BY first_record)",
                      {key, from_record}},
                     read);
  return next_record;
}

}  // namespace

void get_player(const v1::GetPlayerRequest& request, v1::GetPlayerResponse& response,
                Inquiry& inquiry) {
  const std::string& profile = request.profile();
  const std::string game = game_of(profile, request.game(), inquiry);
  response.set_game(game);
  response.set_profile(profile);
  const Query them{"game = ? AND profile = ?", {game, profile}};
  inquiry.db->each(Query{"SELECT * FROM players WHERE"} + them,
                   [&](const Row& row) { fill(row, response); });
  inquiry.list(Query{"SELECT * FROM player_habits WHERE"} + them + Query{"ORDER BY habit"},
               *response.mutable_habits());
  const Query sessions = sessions_of(profile, game, inquiry);
  response.set_session_count(
      static_cast<std::uint32_t>(inquiry.whole(Query{"SELECT count(*)"} + sessions)));
  inquiry.db->each(Query{"SELECT id"} + sessions + Query{"ORDER BY key DESC LIMIT 100"},
                   [&](const Row& row) {
                     inquiry.list_participants(
                         {"session_id = ? AND profile = ? ORDER BY slot", {row.text(0), profile}},
                         *response.mutable_sessions());
                   });
}

void export_player(const v1::ExportPlayerRequest& request, v1::ExportPlayerResponse& response,
                   Inquiry& inquiry) {
  const std::string game = game_of(request.profile(), request.game(), inquiry);
  if (request.page_token().empty()) {
    v1::GetPlayerRequest player;
    player.set_game(game);
    player.set_profile(request.profile());
    get_player(player, *response.mutable_player(), inquiry);
  }
  const auto token = numbers_in_token(request.page_token(), "page_token");
  const Query from_key = Query{"SELECT min(key)"} + sessions_of(request.profile(), game, inquiry);
  const std::int64_t key = inquiry.whole(from_key + Query{"AND key >= ?", {token[0]}});
  if (key == 0) return;
  const std::int64_t record = export_session(key, key == token[0] ? token[1] : 0, request.profile(),
                                             *response.mutable_session(), inquiry);
  const std::int64_t next =
      record > 0 ? key : inquiry.whole(from_key + Query{"AND key > ?", {key}});
  if (next > 0) response.set_next_page_token(fmt::format("{}.{}", next, record));
}

void erase_player(const v1::ErasePlayerRequest& request, v1::ErasePlayerResponse& response,
                  Inquiry& inquiry) {
  const auto wipe = [&] {
    inquiry.db.reset();
    inquiry.store.wipe_deleted();
  };
  try {
    response.set_game(game_of(request.profile(), request.game(), inquiry));
  } catch (const Refusal& refusal) {
    if (refusal.code() == Code::not_found) wipe();  // This may be a second try.
    throw;
  }
  const Erased erased = inquiry.store.erase_player(response.game(), request.profile());
  wipe();
  response.set_sessions_deleted(erased.sessions_deleted);
  response.set_sessions_anonymised(erased.sessions_anonymised);
}

}  // namespace dread
