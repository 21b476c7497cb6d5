#include <SQLiteCpp/Database.h>
#include <gtest/gtest.h>

#include <array>

#include "store/sqlite_files.h"
#include "store/sqlite_store.h"
#include "support/scratch_folder.h"

namespace dread {
namespace {

const int create = SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE;

TEST(Migrations, AreNumberedFromOneWithoutGaps) {
  int number = 0;
  for (const embedded::File& file : embedded::sqlite_migrations()) {
    EXPECT_EQ(std::stoi(std::string(file.name)), ++number);
  }
  EXPECT_GT(number, 0);
}

TEST(Migrations, ADatabaseOfAnyEarlierFormatOpensWithItsData) {
  const auto all = embedded::sqlite_migrations();
  for (std::size_t known = 1; known < all.size(); ++known) {
    const ScratchFolder folder;
    SQLite::Database old(database_in(folder.path()), create);
    migrate(old, all.first(known));
    old.exec("INSERT INTO history VALUES (1, 'hulk', 'amanda', 0.5, 60, 'hider', 0)");

    EXPECT_EQ(open_sqlite_store(folder.path())->history("hulk", "amanda").skill(), 0.5);
    EXPECT_EQ(old.execAndGet("PRAGMA user_version").getUInt(), all.size());
  }
}

TEST(Migrations, OneThatFailsLeavesNoPartOfItself) {
  SQLite::Database database(":memory:", create);
  const std::array<embedded::File, 2> migrations{
      {{"0001.sql", "CREATE TABLE one (a);"}, {"0002.sql", "CREATE TABLE two (a); NONSENSE;"}}};
  EXPECT_THROW(migrate(database, migrations), StoreError);
  EXPECT_EQ(database.execAndGet("PRAGMA user_version").getInt(), 1);
  EXPECT_FALSE(database.tableExists("two"));
}

}  // namespace
}  // namespace dread
