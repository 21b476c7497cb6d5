// Reads one field of a frame. A wrong value is repaired or ignored, with a notice.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "director/report.h"
#include "engine/messages.h"
#include "engine/notices.h"
#include "level/level.h"

namespace dread {

class FieldReader {
 public:
  FieldReader(Level& level, Notices& notices) : level_(level), notices_(notices) {}

  // Clamped. NaN gives `otherwise`.
  double number(float value, Range<double> range, std::string_view field, double otherwise = 0);
  double share(float value, std::string_view field, double otherwise = 0) {
    return number(value, {0, 1}, field, otherwise);
  }
  std::optional<Vec3> position(const v1::Vec3& message, std::string_view field);
  // Empty when too long.
  std::string_view word(std::string_view text, std::string_view field);

  // A number that is not in the enum gives 0.
  template <typename Plain, typename Enum>
  Plain choice(Enum value, std::string_view field) {
    if (google::protobuf::GetEnumDescriptor<Enum>()->FindValueByNumber(value) != nullptr) {
      return static_cast<Plain>(value);
    }
    notices_.tell("unknown_value", field, "{} is {}, which this server does not know", field,
                  static_cast<int>(value));
    return Plain{};
  }

  // A learned level does not know every room yet, so there a strange one is no mistake.
  std::optional<RoomIndex> room(std::string_view id, std::string_view field);
  // The same, but a learned level learns it.
  std::optional<RoomIndex> entered_room(std::string_view id, std::string_view field);
  void tell_unknown_room(std::string_view id, std::string_view field);

 private:
  Level& level_;
  Notices& notices_;
};

}  // namespace dread
