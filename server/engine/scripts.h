// Validates a designer's Script and carries it out.
#pragma once

#include <optional>
#include <string>

#include "director/director.h"
#include "engine/field_reader.h"

namespace dread {

class Scripts {
 public:
  // A SwitchTuning is left in `wanted_tuning`, since only the engine's owner can look one up.
  Scripts(Director& director, const v1::Tuning& tuning, Notices& notices,
          std::optional<std::string>& wanted_tuning)
      : director_(director),
        tuning_(tuning),
        notices_(notices),
        wanted_tuning_(wanted_tuning),
        read_(director.level(), notices) {}

  void run(const v1::Script& script);

 private:
  void run(const v1::StartWave& wave);
  void run(const v1::SetPhase& set);
  void run(const v1::DirectStalker& direct);
  void run(const v1::SetLink& set);
  void run(const v1::EditLevel& edit);
  void run(const v1::SetObjective& set);
  void run(const v1::FireTrigger& fire);
  void run(const v1::SetDifficulty& set);

  Director& director_;
  const v1::Tuning& tuning_;
  Notices& notices_;
  std::optional<std::string>& wanted_tuning_;
  FieldReader read_;
};

}  // namespace dread
