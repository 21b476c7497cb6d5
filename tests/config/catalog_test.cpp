#include "config/catalog.h"

#include <gmock/gmock.h>

#include "support/scratch_folder.h"

namespace dread {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Catalogs : public testing::Test {
 protected:
  std::uint32_t cap_of(const char* name) {
    return catalog.tuning(name, "tuning")->message().population().cap();
  }

  ScratchFolder folder;
  Catalog catalog{folder.path()};
};

TEST_F(Catalogs, AUsersFileHidesTheBuiltInOneOfItsNameUntilItGoes) {
  const std::uint32_t built_in = cap_of("hybrid");
  folder.write("tunings/hybrid.yml", "population: {cap: 77}");
  catalog.refresh();
  EXPECT_EQ(cap_of(""), 77);
  std::filesystem::remove(folder.path() / "tunings/hybrid.yml");
  catalog.refresh();
  EXPECT_EQ(cap_of(""), built_in);
}

TEST_F(Catalogs, ABrokenFileIsReportedOnceAndTheOldOneStays) {
  folder.write("tunings/mine.yaml", "population: {cap: 77}");
  catalog.refresh();
  folder.write("tunings/mine.yaml", "population: {cap: lots}");
  EXPECT_THAT(catalog.refresh().errors, ElementsAre(HasSubstr("mine.yaml:1: cap")));
  EXPECT_THAT(catalog.refresh().errors, IsEmpty());
  EXPECT_EQ(cap_of("mine"), 77);
}

TEST_F(Catalogs, TwoFilesOfOneNameAreAnError) {
  folder.write("levels/deck.yaml", "rooms: [{id: a}]");
  folder.write("levels/deck.json", R"({"rooms": [{"id": "b"}]})");
  EXPECT_THAT(catalog.refresh().errors, ElementsAre(HasSubstr("has the same name")));
}

TEST_F(Catalogs, EditorsOwnFilesArePassedOver) {
  for (const char* name : {"levels/.deck.yaml", "levels/deck.yaml~", "levels/notes.txt"}) {
    folder.write(name, "{");
  }
  EXPECT_THAT(catalog.refresh().errors, IsEmpty());
}

}  // namespace
}  // namespace dread
