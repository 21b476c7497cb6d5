// What every session shares, and the look-ups that a session needs from outside its stream.
#pragma once

#include <string>

#include "config/catalog.h"
#include "engine/notices.h"
#include "session/counters.h"
#include "session/workers.h"
#include "session/writer.h"
#include "store/store.h"

namespace dread {

struct Services {
  Store& store;
  Catalog& catalog;
  Counters& counters;
  Writer& writer;
  Workers& lookups;
};

// The level that was sent, or the catalog's of that name, or what has been learned under it.
// It may wait for the disk. Throws a StoreError, or a Refusal past the limit of learned levels.
stored::ResolvedLevel resolve_level(const v1::Level& asked, const std::string& game,
                                    const Services& services, std::vector<Notice>& notices);

// A level that starts empty and is not kept.
stored::ResolvedLevel unknown_level(const std::string& name);

}  // namespace dread
