// JSON for --json and for logs, through Protobuf's own writer.
#pragma once

#include <google/protobuf/struct.pb.h>

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace dread {

class Json {
 public:
  using Member = std::pair<const char*, Json>;

  Json() { value_.set_null_value(google::protobuf::NULL_VALUE); }
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(bool truth) { value_.set_bool_value(truth); }
  Json(int number) { value_.set_number_value(number); }

  static Json object(std::initializer_list<Member> members);
  static Json list(const std::vector<Json>& items);
  // With the field names of the proto file.
  static Json of(const google::protobuf::Message& message);

  // On one line.
  std::string text() const;

 private:
  google::protobuf::Value value_;
};

}  // namespace dread
