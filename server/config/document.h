// Reads YAML or JSON onto any protobuf message, and remembers the line of each field.
#pragma once

#include <google/protobuf/message.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/findings.h"
#include "engine/problems.h"

namespace YAML {
class Node;
}

namespace dread {

class Document {
 public:
  // What does not parse becomes a finding, and the document is then empty.
  explicit Document(std::string_view bytes);

  const Findings& findings() const { return findings_; }
  bool ok() const;

  // How many of the top-level keys are fields of the message, or near misses for one.
  int resemblance(const google::protobuf::Descriptor& type) const;
  // The text of a top-level key.
  std::optional<std::string> scalar(std::string_view key) const;

  // A key that is present overrides, even with zero, and a list replaces the one that was there.
  void read_onto(google::protobuf::Message& message);
  // Adds problems with the message that was read, at the lines of their fields.
  void report(const Problems& problems, bool as_warnings = false);

 private:
  class Reader;

  std::string text_;
  std::shared_ptr<YAML::Node> root_;
  std::map<std::string, int, std::less<>> lines_;
  Findings findings_;
};

}  // namespace dread
