// Follows each player from room to room, through flickers and jumps.
#include "director/director.h"

namespace dread {
namespace {

constexpr int moves_that_end_a_hide = 2;

}  // namespace

// This is the one place where a reported room becomes the room that every rule goes by.
void Director::settle_room(Player& player, const PlayerReport& report) {
  const Condition condition = player.state.condition;
  if (report.teleported || held_ || condition == Condition::dead || condition == Condition::away) {
    player.walked = false;
  }
  const bool new_room = report.room && report.room != player.rooms.last_reported();
  if (report.position && player.jumps.jumps_to(*report.position, new_room, now_) &&
      std::exchange(player.walked, false)) {
    outbox_.complain(Notice{
        "player_jumped",
        "players.position moved further than a player can walk, so it counts as a teleport and "
        "teaches no link; send positions in metres, and set teleported for a real one"});
  }
  // A teleport may be reported from a doorway, a few frames before the room that it led to.
  if (!report.room) return;

  const bool was_in_doorway = player.rooms.in_doorway();
  std::optional<Passage> passage;
  if (player.walked) {
    passage = player.rooms.report(*report.room);
  } else {
    player.rooms.jump(*report.room);
  }
  move(player, passage, was_in_doorway);
  player.walked = !held_;
}

// A spot that is never cleared would make a player invisible wherever they went. A spot can lie on
// a boundary or along a vent, so it takes two moves on foot to show that they have left it.
bool Director::believes_hidden(Player& player, const PlayerReport& report) {
  if (player.claimed_spot != report.hiding_spot) {
    player.claimed_spot = report.hiding_spot;
    player.rooms_in_spot = 0;
  }
  if (report.hiding_spot.empty() || player.rooms_in_spot < moves_that_end_a_hide) return true;
  outbox_.complain(Notice{"hiding_stuck",
                          "players.hiding_spot stayed set while the player went from room to room, "
                          "so the director stopped believing it; clear it when they come out"});
  return false;
}

void Director::move(Player& player, const std::optional<Passage>& passage, bool was_in_doorway) {
  if (passage) count(*passage, player);
  if (was_in_doorway || player.rooms.in_doorway()) player.looked_at_revision = 0;
  const std::optional<RoomIndex> from = player.state.room;
  const std::optional<RoomIndex> to = player.rooms.room();
  if (!to || to == from) return;

  player.state.room = to;
  player.looked_at_revision = 0;
  if (from) player.center_learner.leave(level_, *from);
  if (!from || !player.walked) {
    journey_.jumped();
    player.trail = {};
  }
  player.trail.enter(*to, now_);
  if (journey_.visit(*to, now_)) player.discovered = to;
}

void Director::count(const Passage& passage, Player& player) {
  const auto [from, to, both_held] = passage;
  if (level_[from].removed || level_[to].removed) return;
  const bool on_foot = player.state.gait != Gait::still && !level_[to].vent;
  if (on_foot && !player.claimed_spot.empty()) ++player.rooms_in_spot;
  if (both_held) learn_link(level_, from, to);
  if (const Link* link = level_.link_between(from, to)) {
    player.habits.add(habit::walked_m, level_.metres(*link));
  }
  if (player.discovered == to) {
    player.discovered.reset();
    if (journey_.strays(from, to)) player.habits.add(habit::side_rooms);
  }
  if (level_[from].vent && !level_[to].vent) player.habits.add(habit::vent_trips);
}

}  // namespace dread
