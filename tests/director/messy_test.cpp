// The director in a game whose world does not answer, whose rooms flicker and whose players jump.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fixture/scripted_game.h"
#include "game/game.h"

namespace dread {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::StartsWith;

const std::string holdout = "start_wave {kind: WAVE_KIND_HOLDOUT duration_ms: 20000}";

std::string census_of(const v1::Command& spawn, const std::string& more = "") {
  return fmt::format("events {{census {{groups {{command_seq: {} room: '{}' alive: {} {}}}}}}}",
                     spawn.seq(), spawn.spawn().room(), spawn.spawn().count(), more);
}

void flicker(ScriptedGame& game, int a, int b, Duration time) {
  for (Duration done{}; done < time; done += 200ms) game.stand(b).wait(100ms).stand(a).wait(100ms);
}

bool linked(ScriptedGame& game, int a, int b) {
  const Level& level = game.game().director().level();
  return level.link_between(level.find(room(a)).value(), level.find(room(b)).value()) != nullptr;
}

TEST(NothingWaits, EngagedStopsCountingWhenNothingComesOfIt) {
  ScriptedGame game({});
  game.stand(0, "condition: CONDITION_DOWN engaged: true");
  EXPECT_EQ(game.wait(34s).intensity(), 1);
  EXPECT_EQ(game.wait(32s).intensity(), 0);
  EXPECT_THAT(game.notices(), Contains(StartsWith("engaged_stuck")));
}

TEST(NothingWaits, AStalkerThatStaysEngagedAndHurtsNobodyIsCalledAway) {
  ScriptedGame game({.preset = "stalker"});
  game.stand(10).script(stay_in_build_up).await(v1::STAGE_FRONTSTAGE);
  const double came = game.now_s();
  const v1::Command leave = game.await(v1::STAGE_BACKSTAGE, "agents {room: 'r10' engaged: true}");
  EXPECT_NEAR(time_s(leave) - came, 25 + 30, 1);
}

TEST(NothingWaits, AStuckMobEndsItsWaveAndIsRemovedOutOfSight) {
  for (const std::string engaged : {"", "engaged: true"}) {
    ScriptedGame game({.tuning = "mobs: {enabled: true}"});
    const v1::Command mob = game.stand(10).script("start_wave {}").await(v1::SPAWN_KIND_MOB);
    EXPECT_NEAR(time_s(game.await(v1::Command::kWaveOver, census_of(mob, engaged))), 52, 8);
    EXPECT_EQ(game.given(v1::Command::kDespawn).size(), engaged.empty() ? 1 : 0);
    EXPECT_THAT(game.notices(), Contains(StartsWith("enemy_stuck")));
  }
}

TEST(NothingWaits, AStuckSpecialGivesUpItsPlaceEvenIfItCannotBeDespawned) {
  ScriptedGame game({.tuning = "specials: {archetypes: [leaper], cap: 1}",
                     .open = "accepts: [COMMAND_KIND_SPAWN, COMMAND_KIND_PHASE_CHANGE]"});
  const v1::Command first = game.stand(10).script(stay_in_build_up).await(v1::SPAWN_KIND_SPECIAL);
  EXPECT_LT(time_s(game.await(v1::SPAWN_KIND_SPECIAL, census_of(first))) - time_s(first), 91);
}

TEST(NothingWaits, APanicWaveEndsWhenTheGamesOwnEnemiesFillTheCap) {
  ScriptedGame game({.tuning = "mobs: {enabled: true}"});
  const std::string full = "events {census {groups {room: 'r0' alive: 30}}}";
  game.stand(10).send(full).script("start_wave {}");
  EXPECT_NEAR(time_s(game.await(v1::Command::kWaveOver, full)), 45, 0.5);
}

TEST(NothingWaits, ASpawnThatAlwaysFailsIsTriedSixTimes) {
  ScriptedGame game({.tuning = "mobs: {enabled: true}"});
  game.stand(10).script("start_wave {}");
  for (int tries = 0; tries < 6; ++tries) game.fail(game.await(v1::SPAWN_KIND_MOB));
  EXPECT_EQ(game.wait(1s).given(v1::Command::kWaveOver).size(), 1);
  EXPECT_THAT(game.notices(), Contains(StartsWith("spawns_fail")));
}

TEST(NothingWaits, AnEntranceThatAlwaysFailsIsNotAskedForEveryTwoSeconds) {
  ScriptedGame game({.preset = "stalker"});
  game.stand(10).script(stay_in_build_up);
  for (int tries = 0; tries < 6; ++tries) game.fail(game.await(v1::STAGE_FRONTSTAGE));
  const double gave_up = game.now_s();
  EXPECT_GT(time_s(game.await(v1::STAGE_FRONTSTAGE)) - gave_up, 44);
  EXPECT_THAT(game.notices(), Contains(StartsWith("stalker_ignores")));
}

TEST(NothingWaits, AStalkerLeavesAFloorFromWhichItCanReachNobody) {
  ScriptedGame game({.preset = "stalker", .level = corridor(20, {}, {{10, "players_only: true"}})});
  game.stand(10).await(v1::STAGE_FRONTSTAGE);
  const double came = game.now_s();
  const v1::Command leave =
      game.stand(11).wait(1s).stand(12).await(v1::STAGE_BACKSTAGE, "agents {room: 'r5'}");
  EXPECT_NEAR(time_s(leave) - came, 15, 1.01);
  EXPECT_GT(number_of(game.await(v1::STAGE_FRONTSTAGE).stage_change().room()), 10);
}

TEST(NothingWaits, OneEndlessHideTeachesTheStalkerToSearch) {
  ScriptedGame game({});
  const v1::Command unlock = game.stand(3, "hiding_spot: 'locker_1'").await(v1::Command::kUnlock);
  EXPECT_EQ(unlock.unlock().name(), "search:locker");
  EXPECT_EQ(time_s(unlock), 180);
}

TEST(Doorways, AFlickerCountsAsNoTripAndNoWalk) {
  ScriptedGame game({.level = corridor(6, {{3, "vent: true"}})});
  for (int times = 0; times < 5; ++times) flicker(game.stand(2).wait(5s), 2, 3, 1s);
  const Habits& habits = game.wait(5s).game().director().team()[PlayerIndex{0}].habits;
  EXPECT_EQ(habits.count(habit::vent_trips), 0);
  EXPECT_EQ(habits.count(habit::walked_m), 0);
}

TEST(Doorways, NothingAppearsInViewOfEitherSide) {
  for (const auto seed : seeds(20)) {
    ScriptedGame game({.tuning = "mobs: {enabled: true}", .level = corridor(4), .seed = seed});
    flicker(game.stand(1).wait(2s), 1, 2, 1s);
    EXPECT_EQ(game.script("start_wave {}").await(v1::SPAWN_KIND_MOB).spawn().room(), "");
  }
}

TEST(Doorways, OnlyRoomsThatWereHeldAndWalkedBetweenTeachALink) {
  ScriptedGame game({.level = ""});
  const auto at = [](int x) { return fmt::format("position {{x: {}}}", x); };
  game.stand(0, at(1)).wait(2s).stand(7, at(1)).wait(300ms).stand(0, at(1)).wait(4s);
  game.stand(1, at(9)).wait(1s);
  EXPECT_THAT(game.notices(), IsEmpty());
  game.stand(2, at(200)).wait(2s);
  EXPECT_FALSE(linked(game, 0, 7));
  EXPECT_TRUE(linked(game, 0, 1));
  EXPECT_FALSE(linked(game, 1, 2));
  EXPECT_THAT(game.notices(), Contains(StartsWith("player_jumped")));
}

TEST(Jumps, ARestartEndsAPeakAndForgetsThePressureOfABuildUp) {
  ScriptedGame game({});
  game.stand(0).wait(20s).stand(0, "condition: CONDITION_DEAD");
  ASSERT_EQ(game.status().phase(), v1::PHASE_SUSTAIN_PEAK);
  EXPECT_EQ(game.event("restart {}").status().phase(), v1::PHASE_RELAX);
  game.stand(0).await(v1::PHASE_BUILD_UP);
  const float calm_before = game.wait(50s).status().mood().calm();
  EXPECT_GT(game.event("restart {}").status().mood().calm(), calm_before);
}

TEST(Jumps, ATeleportSpendsTheBossesThatItSkips) {
  const auto bosses_after = [](const std::string& how) {
    ScriptedGame game(
        {.tuning = "bosses: {archetypes: [brute], blanks: 0, lead_m: 10}", .level = corridor(40)});
    game.script("set_phase {phase: PHASE_RELAX lock: true}").stand(0).wait(20s);
    for (int next = how.empty() ? 1 : 39; next <= 39; ++next) game.stand(next, how).wait(200ms);
    return game.script("set_phase {phase: PHASE_BUILD_UP}")
        .wait(20s)
        .given(v1::SPAWN_KIND_BOSS)
        .size();
  };
  EXPECT_GT(bosses_after(""), 0);
  EXPECT_EQ(bosses_after("teleported: true"), 0);
}

TEST(Jumps, AHoldoutsClockRunsOnlyWhileSomeoneIsExposed) {
  ScriptedGame game({.level = corridor(20, {{0, "safe: true"}})});
  game.stand(1).script(holdout).wait(5s).stand(0).wait(60s);
  game.stand(1, "condition: CONDITION_AWAY").wait(60s).stand(1);
  EXPECT_NEAR(time_s(game.await(v1::Command::kWaveOver)), 140, 0.2);
}

TEST(Jumps, ANearbyObjectiveIsNotTheLateGameAndAFarOneIs) {
  ScriptedGame game({.level = corridor(40)});
  game.script("set_objective {room: 'r3'}").walk(0, 3, 3s);
  EXPECT_THAT(game.given(v1::Command::kUnlock), IsEmpty());
  game.script("set_objective {room: 'r38'}").walk(3, 38, 3s);
  EXPECT_EQ(game.given(v1::Command::kUnlock).at(0).unlock().name(), "ambush");
}

TEST(SafeRooms, LeavingOneGivesAGraceTimeThatVaries) {
  std::set<double> graces;
  for (const auto seed : seeds(8)) {
    ScriptedGame game(
        {.preset = "stalker", .level = corridor(20, {{0, "safe: true"}}), .seed = seed});
    graces.insert(time_s(game.stand(0).wait(90s).stand(1).await(v1::STAGE_FRONTSTAGE)) - 90);
  }
  EXPECT_GT(graces.size(), 5);
  EXPECT_GE(*graces.begin(), 8);
  EXPECT_LE(*graces.rbegin(), 20);
}

TEST(SafeRooms, TheStalkerDoesNotWaitAtTheDoor) {
  ScriptedGame game({.preset = "stalker", .level = corridor(20, {{10, "safe: true"}})});
  game.stand(9).await(v1::STAGE_FRONTSTAGE);
  const std::size_t hints = game.given(v1::Command::kHint).size();
  const double went_in = game.stand(10).now_s();
  EXPECT_LE(time_s(game.await(v1::STAGE_BACKSTAGE)) - went_in, 5);
  EXPECT_EQ(game.wait(5min).given(v1::Command::kHint).size(), hints);
  EXPECT_THAT(game.given(v1::Command::kTrap), IsEmpty());
}

TEST(Entrances, ATrapKeepsTheRestAndSpringingItIsAnEntrance) {
  ScriptedGame game({.preset = "stalker", .tuning = "stalkers: [{trap_chance: 1}]"});
  const v1::Command left = game.stand(10).script(stay_in_build_up).await(v1::STAGE_BACKSTAGE);
  const v1::Command trap = game.await(v1::Command::kTrap, "agents {stage: STAGE_BACKSTAGE}");
  EXPECT_EQ(time_s(trap) - time_s(left), 30);
  const v1::Command sprung = game.await(v1::STAGE_FRONTSTAGE, "agents {stage: STAGE_FRONTSTAGE}");
  EXPECT_EQ(sprung.reason(), "it sprang its trap");
  EXPECT_EQ(sprung.stage_change().room(), trap.trap().room());
}

TEST(Entrances, ATrapIsCalledOffInPeakFade) {
  ScriptedGame game({.preset = "stalker", .tuning = "stalkers: [{trap_chance: 1}]"});
  game.stand(10).script(stay_in_build_up).await(v1::Command::kTrap);
  game.script("set_phase {phase: PHASE_PEAK_FADE lock: true}");
  EXPECT_EQ(game.await(v1::Command::kTrap).trap().duration_ms(), 0);
  EXPECT_FALSE(game.status().stalkers(0).has_trap());
}

TEST(Entrances, AStalkerIsAtItsHatchAndNotWhereItWasLastReported) {
  for (const std::string stale :
       {"agents {room: 'r0'}", "agents {room: 'r0' stage: STAGE_BACKSTAGE}"}) {
    ScriptedGame game({.preset = "stalker"});
    const std::string hatch =
        game.stand(15).await(v1::STAGE_FRONTSTAGE, stale).stage_change().room();
    const Director& director = game.wait(300ms, stale).game().director();
    EXPECT_EQ(director.level()[director.stalkers()[0].place().room.value()].id, hatch);
  }
}

TEST(Entrances, TwoStalkersDoNotShareAHatch) {
  for (const auto seed : seeds(20)) {
    ScriptedGame game(
        {.preset = "stalker", .tuning = "stalkers: [{id: a}, {id: b}]", .seed = seed});
    game.stand(10).wait(35s).event("sound {room: 'r10' loudness: 1}").wait(1s);
    const auto entrances = game.given(v1::STAGE_FRONTSTAGE);
    ASSERT_EQ(entrances.size(), 2);
    EXPECT_NE(entrances[0].stage_change().room(), entrances[1].stage_change().room());
  }
}

TEST(NothingWaits, AHidingSpotThatIsNeverClearedStopsCountingOnceThePlayerWalksOn) {
  const std::string hidden = "hiding_spot: 'locker_1'";
  const auto hiding = [](ScriptedGame& game) {
    return game.game().director().team()[PlayerIndex{0}].state.hiding_spot;
  };
  ScriptedGame game({});
  EXPECT_EQ(hiding(game.stand(5, hidden).wait(2s).stand(6, hidden).wait(2s).stand(6, hidden)),
            "locker_1");
  EXPECT_EQ(hiding(game.stand(7, hidden).wait(2s).stand(7, hidden).wait(1s)), "");
  EXPECT_TRUE(says(game.notices().at(0), "hiding_stuck"));
  EXPECT_EQ(hiding(game.stand(7).stand(7, hidden)), "locker_1");
}

TEST(Doorways, APlayerWhoKeepsStillInASpotOnABoundaryStaysHidden) {
  ScriptedGame game({});
  for (const int room : {5, 6, 5, 6, 5}) {
    game.stand(room, "hiding_spot: 'locker_1' gait: GAIT_STILL").wait(2s);
  }
  EXPECT_EQ(game.game().director().team()[PlayerIndex{0}].state.hiding_spot, "locker_1");
  EXPECT_TRUE(game.notices().empty());
}

TEST(NothingWaits, AnEngagedFlagThatBlinksIsStillAStuckOne) {
  ScriptedGame game({});
  game.stand(5).event("damage {player_id: 'amanda' amount: 0.9}");
  for (int blink = 0; blink < 6; ++blink)
    game.stand(5, "engaged: true").wait(20s).stand(5).wait(500ms);
  EXPECT_EQ(game.intensity(), 0);
}

TEST(NothingWaits, AnEnemyThatEngagesNowAndThenAndHurtsNobodyIsStuck) {
  ScriptedGame game({.tuning = "mobs: {enabled: true}"});
  const auto seq = game.stand(10).script("start_wave {}").await(v1::SPAWN_KIND_MOB).seq();
  const auto census = [&](bool engaged) {
    return fmt::format(
        "events {{census {{groups {{command_seq: {} room: 'r6' alive: 1 engaged: {}}}}}}}", seq,
        engaged);
  };
  for (int blink = 0; blink < 5; ++blink) game.wait(1s, census(true)).wait(19s, census(false));
  EXPECT_EQ(game.given(v1::Command::kWaveOver).size(), 1);
}

TEST(NothingWaits, BrushingASafeRoomEarnsNoGraceTime) {
  ScriptedGame game({.preset = "stalker", .level = corridor(20, {{9, "safe: true"}})});
  for (int dip = 0; dip < 12; ++dip) game.stand(10).wait(7s).stand(9).wait(100ms);
  EXPECT_FALSE(game.given(v1::STAGE_FRONTSTAGE).empty());
}

TEST(NothingWaits, AStalkerThatStaysOutWhateverItIsToldBringsANotice) {
  ScriptedGame game({.preset = "stalker"});
  game.stand(10).wait(3min, "agents {room: 'r10' stage: STAGE_FRONTSTAGE}");
  EXPECT_TRUE(says(game.notices().at(0), "stalker_ignores"));
}

TEST(NothingWaits, ADisabledStalkerIsNoMenace) {
  ScriptedGame game({.preset = "stalker", .open = "agents {id: 'stalker'}"});
  game.stand(10).await(v1::STAGE_FRONTSTAGE);
  game.wait(2s).wait(40s, "agents {room: 'r10' stage: STAGE_FRONTSTAGE disabled: true}");
  EXPECT_EQ(game.status().stalkers(0).menace(), 0);
  EXPECT_EQ(game.intensity(), 0);
}

}  // namespace
}  // namespace dread
