// What a tree's conditions read and its actions change.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "agents/agent_context.h"
#include "agents/briefing.h"

namespace dread::agents {

// What a stalker remembers of its own doings from one step to the next.
struct StalkerState {
  bool behind_hatch = false;
  Moment used_hatch = long_ago;
  bool invited = false;   // In the last step it was called out, had a trap, or was climbing out.
  Duration overstayed{};  // For how long it has been out since it was told to withdraw.
  double fear = 0;
  bool afraid = false;
  Moment fled = long_ago;
  std::optional<Place> feint_at;  // Where the player was when it ducked into a hatch.
  Moment ambushed = long_ago;     // When it last lay in wait.
  Moment hint_ends = long_ago;
  std::vector<RoomIndex> to_sweep;

  // These two belong to the running action. An action that fails as it starts leaves them alone.
  Place goal;
  Moment began;

  std::optional<RoomIndex> came_from;
  std::string spot;  // The hiding spot that it means to open, and when it picked that.
  Moment picked = long_ago;
  std::string seen_in;  // The hiding spot that it saw a player get into.
  std::optional<RoomIndex> searched_room;
  std::optional<RoomIndex> searched_before;  // The room that it searched before that one.
  std::vector<std::uint32_t> spots_passed;

  std::vector<double> variables;  // The tree's flags and counters.
  // What the game said in the last step, so that a change can be answered at once.
  bool was_watched = false;
  std::vector<double> facts_were;

  void persist(auto& archive) {
    archive("backstage", behind_hatch)("stage_since", used_hatch)("fear", fear);
    archive("afraid", afraid)("fled", fled)("feint_at", feint_at)("ambushed", ambushed);
    archive("hint_ends", hint_ends)("to_sweep", to_sweep)("goal", goal)("began", began);
    archive("came_from", came_from)("spot", spot)("seen_in", seen_in);
    archive("searched_room", searched_room)("spots_passed", spots_passed)("overstayed", overstayed);
    archive("searched_before", searched_before)("picked", picked)("variables", variables);
    archive("was_watched", was_watched)("facts_were", facts_were)("invited", invited);
  }
};

// One step of one stalker.
struct Turn {
  StalkerState& mind;
  const Briefing& briefing;
  AgentContext& agent;
  const Contact* prey = nullptr;  // The seen player whom it is after, if any.
};

// It has only just seen its prey, and gives them a moment to run.
bool holds_back(const Turn& turn);
bool can_attack(Turn& turn);
// The nearest player whom it knows to be down, or null.
const Fallen* nearest_fallen(Turn& turn);
bool at_downed_player(Turn& turn);
bool has_hatch(RoomIndex room, const Level& level);
// Gives the order to climb into or out of a hatch of that room.
Status use_hatch(Turn& turn, OrderKind kind, std::optional<RoomIndex> room);

}  // namespace dread::agents
