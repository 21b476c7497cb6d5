// Where a command gets its answers: a running server, or a data folder.
#pragma once

#include <functional>

#include "cli/commands.h"
#include "dread/v1/analytics.pb.h"

namespace dread {

class Source {
 public:
  explicit Source(const SourceOptions& options);

  // Throws a std::runtime_error that says why it could not.
  template <typename Response>
  Response ask(const google::protobuf::Message& request) const {
    Response response;
    ask_(request, response);
    return response;
  }

 private:
  std::function<void(const google::protobuf::Message&, google::protobuf::Message&)> ask_;
};

// Throws a UsageError for a tag that is not NAME=VALUE.
v1::SessionFilter filter_of(const FilterOptions& options);

// Prints the answer if --json was given, and says whether it was.
bool printed_as_json(const google::protobuf::Message& answer, const SourceOptions& options);

}  // namespace dread
