// What any Store must do.
#include <gmock/gmock.h>

#include "store/keys.h"
#include "store/sqlite_store.h"
#include "support/scratch_folder.h"

namespace dread {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Stores : public testing::Test {
 protected:
  // An append of one record: the command with the record's own number.
  static Append command(Claim claim, std::uint32_t number) {
    stored::Chunk chunk;
    chunk.add_records()->mutable_command()->mutable_command()->set_seq(number);
    return {.claim = claim,
            .first_record = number,
            .record_count = 1,
            .records = chunk.SerializeAsString(),
            .frame_seq = number,
            .command_seq = number};
  }

  static Append hides(Claim claim, std::uint32_t number, double fade, double count) {
    Append append = command(claim, number);
    stored::HistoryChange& change = append.history.emplace_back();
    change.set_fade(fade);
    change.add_habits()->set_name("hide:locker");
    change.mutable_habits(0)->set_count(count);
    return append;
  }

  std::optional<Claim> create(const std::string& id) {
    Append first = command({}, 0);
    first.has_base = true;
    first.new_players = {{.id = "one", .profile = "amanda"}};
    return store->create_session({.id = id, .game = "hulk", .seed = ~std::uint64_t{0}}, first);
  }

  bool save(const Append& append) { return store->append(std::vector{&append}).at(0); }
  double hides_of_amanda() { return store->history("hulk", "amanda").habits(0).count(); }

  ScratchFolder folder;
  std::unique_ptr<Store> store = open_sqlite_store(folder.path());
  Claim claim = create("first").value();
};

TEST_F(Stores, ASessionIdIsTakenOnce) {
  EXPECT_FALSE(create("first"));
  EXPECT_EQ(store->find_session("first")->seed, ~std::uint64_t{0});
  EXPECT_FALSE(store->find_session("second"));
}

TEST_F(Stores, AnAppendUnderALapsedClaimIsRefused) {
  const Claim newer = store->claim_session("first")->row.claim;
  EXPECT_FALSE(save(command(claim, 1)));
  EXPECT_EQ(store->find_session("first")->frame_seq, 0);
  EXPECT_TRUE(save(command(newer, 1)));
}

TEST_F(Stores, AnAppendSentAgainIsAppliedOnce) {
  EXPECT_TRUE(save(hides(claim, 1, 1, 2)));
  EXPECT_TRUE(save(hides(claim, 1, 1, 2)));
  EXPECT_EQ(hides_of_amanda(), 2);
  EXPECT_EQ(store->commands_after(claim.session, 0).size(), 1);
}

TEST_F(Stores, AppendsAreSavedTogetherOrNotAtAll) {
  const Append good = command(claim, 1);
  Append bad = command(claim, 2);
  bad.new_players = {{.id = "in a slot that is taken"}};
  EXPECT_THROW(store->append(std::vector<const Append*>{&good, &bad}), StoreError);
  EXPECT_EQ(store->find_session("first")->frame_seq, 0);
  EXPECT_TRUE(save(good));
}

TEST_F(Stores, AClaimBringsTheJournalFromItsLastSnapshot) {
  for (std::uint32_t number = 1; number <= 4; ++number) {
    Append append = command(claim, number);
    append.has_base = number == 3;
    save(append);
  }
  const ClaimedSession claimed = store->claim_session("first").value();
  ASSERT_EQ(claimed.tail.records_size(), 2);
  EXPECT_EQ(claimed.tail.records(0).command().command().seq(), 3);
  EXPECT_EQ(claimed.row.next_record, 5);
  EXPECT_EQ(claimed.players.at(0).profile, "amanda");
  EXPECT_EQ(store->commands_after(claim.session, 1).size(), 3);
}

TEST_F(Stores, HistoryFadesAndThenAdds) {
  save(hides(claim, 1, 1, 4));
  save(hides(create("second").value(), 1, 0.5, 1));
  EXPECT_EQ(hides_of_amanda(), 3);
  EXPECT_THAT(store->history("manor", "amanda").habits(), IsEmpty());
}

TEST_F(Stores, WhatTwoSessionsLearnOfALevelIsMerged) {
  std::uint32_t number = 0;
  for (const auto& [from, to] : {std::pair{"a", "b"}, {"b", "a"}, {"b", "c"}}) {
    Append append = command(claim, ++number);
    v1::Level& level = append.learned_levels.emplace_back();
    level.set_name("deck");
    level.add_rooms()->set_id(from);
    level.add_rooms()->set_id(to);
    level.add_links()->set_from_room(from);
    level.mutable_links(0)->set_to_room(to);
    save(append);
  }
  const v1::Level level = store->learned_level("hulk", "deck").value();
  EXPECT_EQ(level.rooms_size(), 3);
  EXPECT_EQ(level.links_size(), 2);
  EXPECT_EQ(store->learned_level_count("hulk"), 1);
}

TEST_F(Stores, OnlyAnEndedSessionLosesItsJournalAndOnlyWhenItIsOld) {
  const Claim running = create("running").value();
  save(command(running, 1));
  Append last = command(claim, 1);
  last.ending = {.outcome = "escaped"};
  save(last);
  EXPECT_THAT(store->unfinished_sessions(), ElementsAre("running"));
  EXPECT_FALSE(store->claim_session("first"));

  EXPECT_FALSE(store->expire_journals(wall_time() - std::chrono::hours(1)));
  EXPECT_TRUE(store->expire_journals(wall_time() + std::chrono::hours(1)));
  EXPECT_FALSE(store->expire_journals(wall_time() + std::chrono::hours(1)));
  EXPECT_THAT(store->commands_after(claim.session, 0), IsEmpty());
  EXPECT_EQ(store->commands_after(running.session, 0).size(), 1);
}

TEST_F(Stores, ARevokedKeyKeepsItsRow) {
  const NewKey key = make_key(Role::read, "hulk");
  store->add_key(key.row);
  EXPECT_FALSE(store->revoke_key("other"));
  EXPECT_TRUE(store->revoke_key(key_id_in(key.secret)));
  const KeyRow row = store->keys().at(0);
  EXPECT_EQ(row.hash, hash_of(key.secret));
  EXPECT_TRUE(row.revoked);
}

}  // namespace
}  // namespace dread
