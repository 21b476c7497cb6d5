// Agents inside a whole game: what the director tells them, and what they tell it.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/refusal.h"
#include "fixture/scripted_game.h"
#include "game/game.h"

namespace dread {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;

constexpr const char* stalker = "agents {id: 'stalker'}";
constexpr const char* guard = "agents {id: 'g' kind: AGENT_KIND_GUARD room: 'r5'}";

v1::Command await_order(ScriptedGame& game, v1::OrderKind kind, const std::string& frame = "") {
  for (int orders = 0; orders < 100; ++orders) {
    const std::size_t before = game.commands().size();
    game.await(v1::Command::kOrder, frame);
    for (const v1::Command& command : std::span(game.commands()).subspan(before)) {
      if (command.order().kind() == kind) return command;
    }
  }
  throw std::runtime_error("the order never came");
}

// A stalker that has come out, and that the game then puts in this room.
void bring_out(ScriptedGame& game, int at) {
  game.script("direct_stalker {direction: STALKER_DIRECTION_CALL_OUT}");
  await_order(game, v1::ORDER_KIND_LEAVE_HATCH);
  game.wait(2s).send(fmt::format("agents {{agent_id: 'stalker' room: 'r{}'}}", at));
}

std::string refusal_of(const std::string& open) try {
  const ScriptedGame game({.preset = "stalker", .open = open});
  return "";
} catch (const Refusal& refusal) {
  return refusal.what();
}

TEST(Agents, AWrongDeclarationIsRefusedWithItsField) {
  EXPECT_THAT(
      refusal_of("agents {id: 'alien'}"),
      HasSubstr(R"(open.agents[0].id: there is no stalker in the tuning with the id "alien")"));
  EXPECT_THAT(refusal_of("agents {id: 'stalker' tree: 'stalkr'}"),
              HasSubstr(R"(tree: there is no tree "stalkr"; did you mean "stalker"?)"));
  EXPECT_THAT(refusal_of("agents {id: 'g' kind: AGENT_KIND_GUARD patrol: 'x'}"),
              HasSubstr(R"(patrol: there is no patrol "x")"));
  EXPECT_THAT(refusal_of("agents {id: 'g' kind: AGENT_KIND_GUARD room: 'attic'}"),
              HasSubstr(R"(room: there is no room "attic")"));
  EXPECT_THAT(refusal_of(std::string(guard) + guard), HasSubstr("duplicate agent"));
}

TEST(Agents, AStalkerIsDirectedEvenIfTheGameAcceptsOnlyOrdersAndReportsNothingOfIt) {
  ScriptedGame game(
      {.preset = "stalker", .open = std::string(stalker) + "accepts: COMMAND_KIND_ORDER"});
  game.stand(10, "hiding_spot: 'locker_1'");
  await_order(game, v1::ORDER_KIND_LEAVE_HATCH);
  EXPECT_EQ(await_order(game, v1::ORDER_KIND_MOVE).reason(), "sweep");
  await_order(game, v1::ORDER_KIND_ENTER_HATCH);
  for (std::uint32_t i = 0; i < game.commands().size(); ++i) {
    EXPECT_TRUE(game.commands()[i].has_order());
    EXPECT_EQ(game.commands()[i].seq(), i + 1);
  }
}

TEST(Agents, ABottleDrawsTheStalkerToTheBottleAndNeverToTheThrower) {
  for (const std::uint64_t seed : seeds(20)) {
    for (const std::string place : {"room: 'r12'", ""}) {
      ScriptedGame game({.preset = "stalker", .open = stalker, .seed = seed});
      game.stand(7);
      bring_out(game, 10);
      const std::size_t before = game.commands().size();
      game.event("sound {kind: 'distraction' loudness: 1 player_id: 'amanda' " + place + "}");
      game.wait(3s);
      std::set<std::string> drawn_to;
      for (const v1::Command& command : std::span(game.commands()).subspan(before)) {
        if (command.reason() == "investigate") drawn_to.insert(command.order().room());
      }
      EXPECT_EQ(drawn_to, place.empty() ? std::set<std::string>{} : std::set<std::string>{"r12"});
    }
  }
}

TEST(Agents, AChaseStressesThePlayerKeepsTheStalkerOutAndShowsInTheStatus) {
  ScriptedGame game({.preset = "stalker", .open = stalker});
  game.stand(2);
  bring_out(game, 10);
  game.stand(11);
  const v1::Command chase = await_order(game, v1::ORDER_KIND_CHASE);
  EXPECT_EQ(chase.order().player_id(), "amanda");
  game.wait(14s);
  const v1::DirectorStatus status = game.status();
  EXPECT_EQ(status.stalkers(0).stage(), v1::STAGE_FRONTSTAGE);
  EXPECT_GT(status.intensity(), 0.9);
  const v1::AgentStatus& agent = status.agents(0);
  EXPECT_EQ(agent.activity(), "chase");
  EXPECT_EQ(agent.alertness(), v1::ALERTNESS_SEES_PLAYER);
  EXPECT_EQ(agent.awareness(), 1);
  EXPECT_EQ(agent.player_id(), "amanda");
  EXPECT_EQ(agent.order_seq(), chase.seq());
  EXPECT_EQ(agent.order().SerializeAsString(), chase.order().SerializeAsString());
}

TEST(Agents, FireSendsTheStalkerBackstageAndTeachesItTheWeapon) {
  ScriptedGame game({.preset = "stalker", .open = stalker});
  game.stand(2);
  bring_out(game, 10);
  game.event("blow {attacker_player_id: 'amanda' target_agent_id: 'stalker' kind: BLOW_KIND_FIRE}");
  EXPECT_EQ(game.commands().back().blow_result().blow().attacker_player_id(), "amanda");
  EXPECT_EQ(game.await(v1::STAGE_BACKSTAGE).reason(), "fire drove it off");
  game.wait(1s);
  EXPECT_EQ(game.given(v1::Command::kUnlock).at(0).unlock().name(), "circle");
}

TEST(Agents, ABlowIsJudgedByThePlayersStance) {
  ScriptedGame game({.tuning = "agents: {guards: {fights: true}}", .open = guard});
  game.stand(5);
  await_order(game, v1::ORDER_KIND_ATTACK);
  game.stand(5, "stance: STANCE_BLOCKING");
  game.event("blow {attacker_agent_id: 'g' target_player_id: 'amanda'}");
  EXPECT_EQ(game.commands().back().blow_result().verdict(), v1::VERDICT_BLOCKED);
  EXPECT_EQ(game.given(v1::Command::kOrder).back().order().kind(), v1::ORDER_KIND_RECOIL);
}

TEST(Agents, WrongBlowsAndAgentsGetNotices) {
  ScriptedGame game({.open = guard});
  game.stand(0).event("blow {target_agent_id: 'g'}");
  game.event("blow {attacker_player_id: 'amanda' target_agent_id: 'h'}");
  game.event("restart {agents {id: 'r' kind: AGENT_KIND_ROAMER tree: 'statu'}}");
  EXPECT_THAT(game.notices(), Contains(HasSubstr("bad_blow: events.blow.attacker_player_id or")));
  EXPECT_THAT(game.notices(), Contains(HasSubstr("unknown_agent: events.blow.target_agent_id")));
  EXPECT_THAT(game.notices(), Contains(AllOf(HasSubstr("bad_agent: events.restart.agents[0].tree"),
                                             HasSubstr("\"statue\""))));
  EXPECT_EQ(game.status().agents(0).agent_id(), "g");
  EXPECT_TRUE(game.given(v1::Command::kBlowResult).empty());
}

TEST(Agents, ARestartWipesTheirMindsOrBringsNewOnes) {
  ScriptedGame game({.open = guard});
  game.stand(5);
  await_order(game, v1::ORDER_KIND_CAPTURE);
  game.event("restart {}");
  EXPECT_EQ(game.status().agents(0).activity(), "idle");
  EXPECT_EQ(game.status().agents(0).awareness(), 0);
  game.event("restart {level {rooms {id: 'cell'}}}").wait(5s);
  game.event("restart {agents {id: 'w' kind: AGENT_KIND_WATCHMAN room: 'cell'}}");
  EXPECT_EQ(await_order(game, v1::ORDER_KIND_SIT).order().agent_id(), "w");
  EXPECT_EQ(game.status().agents_size(), 1);
}

TEST(Agents, TheFirstOfThemMayComeWithARestart) {
  ScriptedGame game({.preset = "stalker"});
  game.stand(0).event("restart {agents {id: 'stalker' tree: 'statue'}}");
  await_order(game, v1::ORDER_KIND_LEAVE_HATCH);
  EXPECT_THAT(game.notices(), testing::IsEmpty());
  game.event("restart {agents {id: 'stalker' tree: 'statue'}}");
  EXPECT_EQ(game.game().trees().size(), 1U);
}

TEST(Agents, AHoldStopsThem) {
  ScriptedGame game({.open = guard});
  game.send("hold: true players {player_id: 'amanda' room: 'r5'}").wait(20s, "hold: true");
  EXPECT_TRUE(game.given(v1::Command::kOrder).empty());
}

TEST(Agents, AStalkerHuntsInALevelThatIsOnlyBeingLearned) {
  ScriptedGame game({.preset = "stalker", .level = "", .open = stalker});
  game.walk(0, 6, 2s);
  bring_out(game, 5);
  EXPECT_EQ(await_order(game, v1::ORDER_KIND_CHASE).order().room(), "r6");
}

TEST(Agents, APlayerWhoseRoomFlickersInADoorwayIsStillCaught) {
  ScriptedGame game({.open = guard});
  for (int flip = 0; flip < 20; ++flip) game.stand(5 + flip % 2).wait(500ms, "agents {room: 'r5'}");
  EXPECT_THAT(
      game.given(v1::Command::kOrder),
      Contains(testing::Property(&v1::Command::order,
                                 testing::Property(&v1::Order::kind, v1::ORDER_KIND_CAPTURE))));
}

TEST(Agents, ABodyThatNeverMovesEarnsANotice) {
  ScriptedGame game({.open = "agents {id: 'r' kind: AGENT_KIND_ROAMER room: 'r5'}"});
  game.stand(19).wait(2min, "agents {room: 'r5'}");
  EXPECT_THAT(game.notices(), Contains(HasSubstr("agent_stuck")));
}

TEST(Agents, AStalkerThatTurnsOutNotToHaveGoneInRestsAfresh) {
  ScriptedGame game(
      {.preset = "stalker", .tuning = "stalkers: [{trap_chance: 0, rest_s: 30}]", .open = stalker});
  game.stand(10, "hiding_spot: 'bin'").script(stay_in_build_up);
  await_order(game, v1::ORDER_KIND_ENTER_HATCH);
  game.wait(25s).send("agents {agent_id: 'stalker' room: 'r2' stage: STAGE_FRONTSTAGE}");
  const double gone = time_s(await_order(game, v1::ORDER_KIND_ENTER_HATCH));
  game.send("agents {agent_id: 'stalker' stage: STAGE_BACKSTAGE}");
  const v1::Command entrance =
      game.await(v1::STAGE_FRONTSTAGE, "events {sound {room: 'r10' loudness: 1}}");
  EXPECT_GE(time_s(entrance) - gone, 30);
}

TEST(Agents, ASprungTrapComesAfterTheRestAndShowsAsAnEntrance) {
  ScriptedGame game(
      {.preset = "stalker", .tuning = "stalkers: [{trap_chance: 1}]", .open = stalker});
  game.stand(10, "hiding_spot: 'bin'").script(stay_in_build_up);
  const double gone = time_s(await_order(game, v1::ORDER_KIND_ENTER_HATCH));
  const v1::Command trap = game.await(v1::Command::kTrap);
  EXPECT_GE(time_s(trap) - gone, 30);
  const v1::Command entrance =
      game.await(v1::STAGE_FRONTSTAGE,
                 fmt::format("events {{sound {{room: '{}' loudness: 0.3}}}}", trap.trap().room()));
  EXPECT_EQ(entrance.reason(), "it sprang its trap");
  EXPECT_EQ(entrance.stage_change().room(), trap.trap().room());
}

}  // namespace
}  // namespace dread
