// The words that every part of the director shares.
#pragma once

#include <cstdint>
#include <string_view>

namespace dread {

// These have the API's numbers, and snapshots store them.
enum class Phase : std::uint8_t { build_up = 1, sustain_peak, peak_fade, relax };
enum class Stage : std::uint8_t { backstage = 1, frontstage };
enum class SpawnKind : std::uint8_t { wanderer = 1, mob, special, boss };

constexpr bool spawns_in(Phase phase) {
  return phase == Phase::build_up || phase == Phase::sustain_peak;
}

constexpr std::string_view name_of(Phase phase) {
  switch (phase) {
    case Phase::build_up: return "Build Up";
    case Phase::sustain_peak: return "Sustain Peak";
    case Phase::peak_fade: return "Peak Fade";
    case Phase::relax: return "Relax";
  }
  return "";
}

}  // namespace dread
