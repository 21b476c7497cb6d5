#include "cli/json.h"

#include <google/protobuf/util/json_util.h>

#include "config/text_file.h"

namespace dread {

namespace util = google::protobuf::util;

// A file's name can be any bytes, and JSON cannot.
Json::Json(std::string_view text) { value_.set_string_value(as_utf8(text)); }

Json Json::object(std::initializer_list<Member> members) {
  Json json;
  auto& fields = *json.value_.mutable_struct_value()->mutable_fields();
  for (const auto& [name, member] : members) fields[name] = member.value_;
  return json;
}

Json Json::list(const std::vector<Json>& items) {
  Json json;
  auto& list = *json.value_.mutable_list_value();
  for (const Json& item : items) *list.add_values() = item.value_;
  return json;
}

Json Json::of(const google::protobuf::Message& message) {
  util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::string text;
  Json json;
  if (!util::MessageToJsonString(message, &text, options).ok() ||
      !util::JsonStringToMessage(text, &json.value_).ok()) {
    throw std::runtime_error("cannot write a " + message.GetTypeName() + " as JSON");
  }
  return json;
}

std::string Json::text() const {
  std::string text;
  if (!util::MessageToJsonString(value_, &text).ok()) throw std::runtime_error("cannot write JSON");
  return text;
}

}  // namespace dread
