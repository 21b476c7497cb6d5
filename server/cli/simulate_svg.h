// One run, as a picture.
#pragma once

#include <string>
#include <string_view>

#include "sim/recording.h"

namespace dread {

std::string svg_of(const sim::Recording& recording, std::string_view title);

}  // namespace dread
