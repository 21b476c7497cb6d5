// The quick part of the soak, and the proof that each of the referee's rules can fail.
#include <gtest/gtest.h>

#include <functional>

#include "sim/trials/trial.h"

namespace dread {
namespace {

using referee::Exchange;
using referee::Transcript;

TEST(Referee, FindsNoBrokenRuleInRandomGames) {
  referee::Verdict total;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    for (const auto& [rule, finding] :
         referee::judge(trials::play(trials::random_trial(seed), 10min))) {
      EXPECT_EQ(finding.breaches, 0) << "seed " << seed << ": " << finding.first_breach;
      total[rule].checks += finding.checks;
    }
  }
  for (const auto& [rule, finding] : total)
    EXPECT_GT(finding.checks, 0) << rule << " never applied";
}

void each_command(Transcript& game, auto forge) {
  for (auto& [frame, update] : game.exchanges) {
    for (v1::Command& command : *update.mutable_commands()) forge(command, frame);
  }
}

// Moves every spawn, or every entrance of the stalker, to the room that `choose` gives.
void move_spawns(Transcript& game, auto choose) {
  each_command(game, [&](v1::Command& command, const v1::Frame& frame) {
    if (command.has_spawn()) command.mutable_spawn()->set_room(choose(frame));
  });
}

void move_entrances(Transcript& game, auto choose) {
  each_command(game, [&](v1::Command& command, const v1::Frame& frame) {
    if (command.has_stage_change()) command.mutable_stage_change()->set_room(choose(frame));
  });
}

std::string own_room(const v1::Frame& frame) { return frame.players(0).room(); }

void forge_hints(Transcript& game, std::initializer_list<const char*> rooms) {
  each_command(game, [&](v1::Command& command, const v1::Frame&) {
    if (!command.has_hint()) return;
    command.mutable_hint()->mutable_rooms()->Assign(rooms.begin(), rooms.end());
  });
}

void rename_phase(Transcript& game, v1::Phase from, v1::Phase to) {
  each_command(game, [&](v1::Command& command, const v1::Frame&) {
    if (command.phase_change().phase() == from) command.mutable_phase_change()->set_phase(to);
  });
}

v1::Command& add_command(Transcript& game) { return *game.exchanges[100].update.add_commands(); }
v1::DirectorStatus& a_status(Transcript& game) {
  return *game.exchanges[100].update.mutable_status();
}
v1::StalkerTuning& stalker(Transcript& game) { return *game.tuning.mutable_stalkers(0); }

// Each makes an honest game into one where the director did wrong: by changing what it said, or by
// changing the tuning or the level that it should have obeyed.
struct Forgery {
  const char* rule;
  const char* complaint;
  std::function<void(Transcript&)> forge;
};

const std::vector<Forgery> forgeries{
    {"numbering", "a gap", [](Transcript& g) { add_command(g).set_seq(9999); }},
    {"accepted_kinds", "not accepted",
     [](Transcript& g) { g.open.add_accepts(v1::COMMAND_KIND_PHASE_CHANGE); }},
    {"cut_scenes", "during a hold", [](Transcript& g) { g.exchanges[0].frame.set_hold(true); }},
    {"no_notices", "amiss",
     [](Transcript& g) { g.exchanges[5].update.add_notices()->set_message("amiss"); }},
    {"sound_status", "moods", [](Transcript& g) { a_status(g).mutable_mood()->set_panic(1); }},
    {"sound_status", "outside 0 to 1", [](Transcript& g) { a_status(g).set_progress(1.1F); }},

    {"phase_order", "out of turn",
     [](Transcript& g) { rename_phase(g, v1::PHASE_PEAK_FADE, v1::PHASE_RELAX); }},
    {"phases_end", "time limit",
     [](Transcript& g) { g.tuning.mutable_pacing()->set_max_relax_s(5); }},
    {"phases_end_for_cause", "without cause",
     [](Transcript& g) { g.tuning.mutable_pacing()->set_min_sustain_s(20); }},
    {"phases_end_for_cause", "without cause",
     [](Transcript& g) {
       for (Exchange& exchange : g.exchanges) exchange.update.mutable_status()->set_intensity(0.5);
     }},
    {"waves", "not running", [](Transcript& g) { add_command(g).mutable_wave_over(); }},
    {"waves", "outside Sustain Peak",
     [](Transcript& g) {
       g.exchanges[5].frame.add_events()->mutable_script()->mutable_start_wave();
     }},

    {"spawn_times", "during the lull",
     [](Transcript& g) { rename_phase(g, v1::PHASE_BUILD_UP, v1::PHASE_RELAX); }},
    {"spawn_times", "safe room",
     [](Transcript& g) {
       for (v1::Room& room : *g.open.mutable_level()->mutable_rooms()) room.set_safe(true);
     }},
    {"spawn_times", "already stressed",
     [](Transcript& g) {
       for (Exchange& exchange : g.exchanges) exchange.update.mutable_status()->set_intensity(0.9F);
     }},
    {"spawns_unseen", "in view", [](Transcript& g) { move_spawns(g, own_room); }},
    {"spawn_rooms", "takes no enemies",
     [](Transcript& g) { move_spawns(g, [](const v1::Frame&) { return "vent_lab"; }); }},
    {"spawn_rooms", "cut off",
     [](Transcript& g) {
       for (v1::Link& link : *g.open.mutable_level()->mutable_links()) link.set_locked(true);
     }},
    {"caps", "than the cap", [](Transcript& g) { g.tuning.mutable_population()->set_cap(9); }},
    {"caps", "wanderers", [](Transcript& g) { g.tuning.mutable_wanderers()->set_cap(2); }},
    {"caps", "specials", [](Transcript& g) { g.tuning.mutable_specials()->set_cap(0); }},
    {"specials_apart", "hard on the last",
     [](Transcript& g) { g.tuning.mutable_specials()->set_min_interval_s(600); }},
    {"boss_times", "hard on", [](Transcript& g) { g.tuning.mutable_bosses()->set_mob_gap_s(600); }},
    {"boss_times", "sets out", [](Transcript& g) { g.tuning.mutable_bosses()->set_grace_s(600); }},
    {"despawns_unseen", "of nothing",
     [](Transcript& g) { add_command(g).mutable_despawn()->set_command_seq(9999); }},
    {"despawns_unseen", "in view",
     [](Transcript& g) {
       add_command(g).mutable_spawn()->set_room(own_room(g.exchanges[100].frame));
       add_command(g).mutable_despawn();
     }},
    {"items", "does not fit", [](Transcript& g) { add_command(g).mutable_place_item(); }},

    {"entrance_times", "without rest", [](Transcript& g) { stalker(g).set_rest_s(600); }},
    {"entrance_times", "in Peak Fade",
     [](Transcript& g) { rename_phase(g, v1::PHASE_BUILD_UP, v1::PHASE_PEAK_FADE); }},
    {"entrance_rooms", "in view", [](Transcript& g) { move_entrances(g, own_room); }},
    {"entrance_rooms", "without a hatch",
     [](Transcript& g) { move_entrances(g, [](const v1::Frame&) { return "shuttle"; }); }},
    {"stalker_comes", "does not come",
     [](Transcript& g) { g.tuning.add_stalkers()->set_id("absent"); }},
    {"stalker_goes", "outstays", [](Transcript& g) { stalker(g).set_max_frontstage_s(2); }},
    {"hints", "room to grow", [](Transcript& g) { forge_hints(g, {"lab"}); }},
    {"hints", "in pieces", [](Transcript& g) { forge_hints(g, {"lab", "ward", "galley"}); }},
    {"hints", "safe room",
     [](Transcript& g) { forge_hints(g, {"atrium", "security", "concourse"}); }},

    {"team_intensity", "not the team's",
     [](Transcript& g) { g.tuning.mutable_pacing()->set_peak_rule(v1::PEAK_RULE_ALL); }},
    {"cues", "ruled out",
     [](Transcript& g) { g.open.mutable_players(0)->add_avoid_themes("darkness"); }},
    {"cues", "cool-down",
     [](Transcript& g) {
       for (v1::CueKind& cue : *g.tuning.mutable_cues()->mutable_kinds()) cue.set_cool_down_s(3600);
     }},
    {"searches_earned", "no habit earned",
     [](Transcript& g) { add_command(g).mutable_unlock()->set_name("search:locker"); }},
    {"difficulty", "sudden",
     [](Transcript& g) { g.tuning.mutable_difficulty()->set_change_per_minute(0.01); }},
};

TEST(Referee, CatchesAForgeryOfEachRule) {
  const Transcript honest =
      trials::play(trials::plain_trial("hybrid", "station", {"expert", "hider"}), 10min);
  referee::Verdict untried = referee::judge(honest);
  for (const auto& [rule, finding] : untried) ASSERT_EQ(finding.first_breach, "") << rule;

  for (const Forgery& forgery : forgeries) {
    Transcript forged = honest;
    forgery.forge(forged);
    const std::string said = referee::judge(forged).at(forgery.rule).first_breach;
    EXPECT_NE(said.find(forgery.complaint), std::string::npos)
        << forgery.rule << " should complain of \"" << forgery.complaint << "\", not: " << said;
    untried.erase(forgery.rule);
  }
  for (const auto& [rule, finding] : untried) ADD_FAILURE() << rule << " has no forgery";
}

}  // namespace
}  // namespace dread
