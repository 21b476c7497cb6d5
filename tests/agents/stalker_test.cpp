// Each branch of the stalker's own tree.
#include "agents/scenario.h"

namespace dread::agents {
namespace {

using enum OrderKind;

Blow fire_at(Scenario& s, double amount) {
  return {{.player = PlayerIndex{0}}, {&s.agent()}, BlowKind::fire, 0, amount};
}

TEST(Stalker, StaysInUntilItIsCalledOutAndComesByTheDirectorsHatch) {
  Scenario s;
  s.briefing = {.called_out = false};
  s.add(AgentKind::stalker, "a");
  s.put("a", 1).footsteps_m = 30;
  s.run(20s);
  EXPECT_TRUE(s.orders.empty());
  s.briefing = {.hatch_room = s.room("f"), .hatch = "hatch_f"};
  const Given order = s.await(leave_hatch);
  EXPECT_EQ(s.name(order.to), "f");
  EXPECT_EQ(order.name, "hatch_f");
}

TEST(Stalker, SpringsItsTrapOnFootstepsInThatRoomOnly) {
  Scenario s;
  s.briefing = {.called_out = false, .hatch_room = s.room("a"), .trap = true};
  s.add(AgentKind::stalker, "a");
  s.put("b").footsteps_m = 30;
  s.run(5s);
  s.put("a", 3).footsteps_m = 0;
  s.run(5s);
  EXPECT_TRUE(s.orders.empty());
  s.players[0].footsteps_m = 10;
  EXPECT_EQ(s.await(leave_hatch).reason, "backstage > spring the trap");
  s.briefing.called_out = true;  // The director counts that as an entrance.
  EXPECT_EQ(s.await(attack).player, PlayerIndex{0});
}

TEST(Stalker, RecoversThroughAHatchWhenNoMoveWorks) {
  Scenario s;
  AgentBody& puppet = s.bring_out("c");
  puppet.refuses = true;
  s.hint({"a", "b", "e", "f"});
  EXPECT_EQ(s.await(enter_hatch).reason, "recover");
  puppet.refuses = false;
  s.await(leave_hatch);
  s.await("patrol");
}

// An order is held for a while before the next is given, so the one to come out may have to wait.
TEST(Stalker, StaysInIfItIsRecalledBeforeItHasBegunToComeOut) {
  for (Duration after = 0ms; after < 3s; after += step_length) {
    Scenario s({.tuning = "orders: {hold_s: 3, hatch_s: 0.5}"});
    s.bring_out("c").refuses = true;
    s.hint({"a", "b", "e", "f"});
    s.await(enter_hatch);
    s.run(after);
    const std::size_t entrances = s.given(leave_hatch).size();
    s.briefing.called_out = false;
    s.run(10s);
    EXPECT_EQ(s.given(leave_hatch).size(), entrances) << after.count() << " ms";
  }
}

TEST(Stalker, IsNotToldAgainToComeOutOnceItHasBeenRecalled) {
  Scenario s({.tuning = "orders: {answer_s: 0.5}"});
  s.bring_out("a");
  s.briefing.called_out = false;
  s.await("backstage");
  s.rules.loss = 1;
  s.briefing.called_out = true;
  s.await(leave_hatch);
  s.briefing.called_out = false;
  s.run(10s);
  EXPECT_EQ(s.given(leave_hatch).size(), 2);
}

TEST(Stalker, FleesToTheNearestHatchOnceFireHasFilledTheGauge) {
  Scenario s;
  s.bring_out("e");
  s.judge(fire_at(s, 0.6));
  s.run(8s);
  s.judge(fire_at(s, 0.6));
  EXPECT_TRUE(s.given(stagger).empty()) << "the gauge should have drained";
  s.judge(fire_at(s, 0.6));
  EXPECT_EQ(s.orders.back().kind, stagger);
  const Given flight = s.await(move);
  EXPECT_EQ(flight.reason, "flee");
  EXPECT_EQ(flight.gait, Gait::run);
  const Given exit = s.await(enter_hatch);
  EXPECT_EQ(exit.name, "hatch_f");
  EXPECT_GE(s.await(leave_hatch).at - exit.at, 10s);
}

TEST(Stalker, ChasesAPlayerThatItSeesAndAttacksOnlyInReach) {
  Scenario s;
  AgentBody& puppet = s.bring_out("a");
  s.put("b");
  EXPECT_EQ(s.await(chase).gait, Gait::run);
  s.await(attack);
  EXPECT_LE(distance(puppet.position, *s.players[0].place.position), 2);
  EXPECT_EQ(s.given(chase).size(), 1);
}

TEST(Stalker, WithoutPositionsAttacksAfterTimeInTheSameRoom) {
  Scenario s({.positions = false});
  s.bring_out("a");
  s.put("b");
  s.until([&] { return s.where() == "b"; });
  const Moment entered = s.now;
  EXPECT_GE(s.await(attack).at - entered, 1s);
}

TEST(Stalker, DoesNotAttackThroughALockedDoor) {
  Scenario s;
  AgentBody& puppet = s.bring_out("b");
  s.level.set_locked("gate", true);
  puppet.position.x = 24.5;
  puppet.rooted = true;
  s.put("c", -4.5);
  s.run(5s);
  EXPECT_EQ(s.doing(), "glare");
  EXPECT_TRUE(s.given(attack).empty());
}

TEST(Stalker, AttacksFromAVentOnlyInAmbush) {
  for (const bool in_ambush : {false, true}) {
    Scenario s({.tree = std::string("root: {priority: [{when: can_attack, action: attack}, ") +
                        (in_ambush ? "{action: ambush}]}" : "{action: wait}]}")});
    s.add(AgentKind::roamer, "duct");
    s.run(1s);
    s.put("d");
    s.puppets[0].probes.touching = {PlayerIndex{0}};
    s.run(1s);
    EXPECT_EQ(s.given(attack).size(), in_ambush ? 1 : 0);
  }
}

TEST(Stalker, CirclesAnArmedPlayerOnceItKnowsTheWeapon) {
  for (const bool knows : {false, true}) {
    Scenario s;
    if (knows) s.unlock("circle");
    AgentBody& puppet = s.bring_out("a");
    s.put("b", -3).armed = true;
    s.run(15s);
    EXPECT_EQ(s.given(attack).empty(), knows);
    if (!knows) continue;
    EXPECT_EQ(s.doing(), "circle");
    EXPECT_NEAR(distance(puppet.position, *s.players[0].place.position), 5, 1);
    EXPECT_EQ(s.given(move).back().player, PlayerIndex{0}) << "it faces them as it goes";
    s.players[0].armed = false;
    EXPECT_EQ(s.await(chase).reason, "chase");
  }
}

TEST(Stalker, TriesAHitAndRun) {
  Scenario s;
  s.unlock("circle");
  s.unlock("hit_and_run");
  s.bring_out("a");
  s.put("b", -3).armed = true;
  EXPECT_EQ(s.await(chase).reason, "circle > lunge");
  s.await(attack);
  const Given retreat = s.await(move);
  EXPECT_EQ(retreat.reason, "attack > hit and run");
  EXPECT_EQ(retreat.gait, Gait::run);
}

TEST(Stalker, FeintsIntoAHatchAndDropsOutOfAnother) {
  Scenario s;
  s.unlock("circle");
  s.unlock("feint");
  s.bring_out("a");
  s.put("b", -3).armed = true;
  const Given in = s.await(enter_hatch);
  const Given out = s.await(leave_hatch);
  EXPECT_EQ(in.reason, "circle > feint");
  EXPECT_EQ(in.name, "hatch_a");
  EXPECT_EQ(out.reason, "backstage > drop behind the player");
  EXPECT_EQ(out.name, "hatch_f");
}

TEST(Stalker, WithdrawsByTheDirectorsHatchButAttacksFirstIfAPlayerIsInReach) {
  Scenario s;
  s.bring_out("b");
  s.put("b", 1);
  s.briefing = {.called_out = false, .hatch_room = s.room("f"), .hatch = "hatch_f"};
  s.await(attack);
  EXPECT_TRUE(s.given(move).empty());
  s.players.clear();
  const Given walk = s.await(move);
  EXPECT_EQ(walk.reason, "withdraw");
  EXPECT_EQ(walk.path, (std::vector{s.room("c"), s.room("d"), s.room("e"), s.room("f")}));
  EXPECT_EQ(s.await(enter_hatch).name, "hatch_f");
  const std::size_t orders = s.orders.size();
  s.run(30s);
  EXPECT_EQ(s.orders.size(), orders);
}

TEST(Stalker, GlaresAtAPlayerOutOfItsReachAndThenMovesOn) {
  Scenario s;
  s.bring_out("c").facing = {0, 0, 1};
  s.put("ledge");
  s.await("glare");
  s.run(9s);
  EXPECT_NE(s.doing(), "glare");
  EXPECT_TRUE(s.given(chase).empty());
}

TEST(Stalker, SearchesWhereThePlayerWasLastSeen) {
  Scenario s;
  s.bring_out("a");
  s.put("b", 3);
  s.await(chase);
  s.put("f");
  const Given search_order = s.await(move);
  EXPECT_EQ(search_order.reason, "search");
  EXPECT_EQ(search_order.to.position, (Vec3{23, 0, 0}));
  EXPECT_EQ(s.await(look).reason, "search > search the room");
}

TEST(Stalker, WalksToANearSoundAndRunsToAFarOne) {
  for (const auto& [room, gait] : {std::pair("b", Gait::walk), std::pair("e", Gait::run)}) {
    Scenario s;
    s.bring_out("a");
    s.sound(room);
    const Given order = s.await(move);
    EXPECT_EQ(order.reason, "investigate");
    EXPECT_EQ(s.name(order.to), room);
    EXPECT_EQ(order.gait, gait);
  }
}

TEST(Stalker, InvestigatesALightBehindIt) {
  Scenario s;
  s.bring_out("b");
  s.put("a").flashlight = true;
  EXPECT_EQ(s.await(move).reason, "investigate");
}

TEST(Stalker, SweepsTheHintedRoomsNearestFirstThenHidesThenPatrols) {
  Scenario s;
  s.hint({"e", "b", "duct", "d"});
  s.bring_out("a");
  s.await("hide");
  std::string swept;
  for (const Given& order : s.given(move)) swept += s.name(order.to);
  EXPECT_EQ(swept, "bde");
  EXPECT_EQ(s.await(move).reason, "patrol");
}

TEST(Stalker, FollowsIntoVentsAndWaitsInThemOnlyOnceThatIsUnlocked) {
  for (const bool unlocked : {false, true}) {
    Scenario s;
    if (unlocked) s.unlock("enter_vents");
    s.bring_out("d");
    s.run(8s);
    EXPECT_EQ(s.doing() == "hide > in a vent" && s.where() == "duct", unlocked);
    s.sound("duct");
    s.run(step_length);
    s.await("investigate > search the room");
    EXPECT_EQ(s.where() == "duct", unlocked);
  }
}

TEST(Stalker, OpensOnlyUnlockedKindsOfSpotAndTheFavouriteFirst) {
  const auto opened = [](const std::vector<Move>& moves) {
    Scenario s;
    for (const Move& known : moves) s.unlock(known.name, known.strength);
    s.hint({"c"});
    s.bring_out("b");
    s.await("hide");
    std::string spots;
    for (const Given& order : s.given(search)) spots += order.name + " ";
    return spots;
  };
  EXPECT_EQ(opened({}), "");
  EXPECT_EQ(opened({{"search:locker", 1}}), "locker_1 ");
  EXPECT_EQ(opened({{"search:locker", 0.999}, {"search:desk", 1}}), "desk_1 locker_1 ");
}

TEST(Stalker, GoesOutOfItsWayToKindsOfSpotThatItHasLearnedIfTheyAreNearItsHint) {
  const auto searches = [](std::string_view move, const std::vector<std::string>& hint) {
    Scenario s;
    s.unlock(move);
    s.hint(hint);
    s.bring_out("b");
    s.until([&] { return s.where() == "a"; });
    return s.given(search).size();
  };
  EXPECT_EQ(searches("search:locker", {"a", "b"}), 1);
  EXPECT_EQ(searches("search:bed", {"a", "b"}), 0);
  EXPECT_EQ(searches("search:locker", {"a"}), 0);
}

TEST(Stalker, OpensTheSpotThatItHasThreatenedAndNoOtherBeforeItWithdraws) {
  Scenario s;
  s.unlock("search:locker");
  s.unlock("search:desk");
  s.bring_out("b");
  s.await(say);
  s.briefing.called_out = false;
  s.await(enter_hatch);
  EXPECT_EQ(s.given(search).size(), 1);
}

TEST(Stalker, SaysALineSecondsBeforeItOpensASpotAndFindsWhoeverStays) {
  for (const std::string_view spot : {"locker_1", "desk_1"}) {
    Scenario s;
    s.unlock("search:locker");
    s.put("c").hiding_spot = spot;
    s.hint({"c"});
    s.bring_out("b");
    const Given line = s.await(say);
    EXPECT_EQ(line.name, "i_can_hear_you");
    EXPECT_GE(s.await(search).at - line.at, 3s);
    s.run(4s);
    EXPECT_EQ(!s.given(attack).empty(), spot == "locker_1");
  }
}

TEST(Stalker, OpensTheSpotThatItSawThePlayerEnterWithNoUnlock) {
  Scenario s;
  s.bring_out("b");
  s.put("c");
  s.await(chase);
  s.players[0].hiding_spot = "desk_1";
  EXPECT_EQ(s.await(search).name, "desk_1");
}

}  // namespace
}  // namespace dread::agents
