// A Reader on a read-only connection of its own.
#pragma once

#include <filesystem>
#include <memory>

#include "store/reader.h"

namespace dread {

std::unique_ptr<Reader> open_sqlite_reader(const std::filesystem::path& file);

}  // namespace dread
