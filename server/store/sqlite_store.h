// The store in one SQLite file.
#pragma once

#include <filesystem>
#include <memory>

#include "store/store.h"

namespace dread {

// Makes the folder and the database if need be, and migrates it. Other processes may have it open.
// Throws a StoreError that says why it could not.
std::unique_ptr<Store> open_sqlite_store(const std::filesystem::path& folder);

}  // namespace dread
