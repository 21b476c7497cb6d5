// dread sql: runs one query that only reads.
#include <fmt/format.h>

#include "cli/source.h"
#include "cli/table.h"

namespace dread {

int sql(const SqlOptions& options) {
  v1::RunSqlRequest request;
  request.set_query(options.query);
  const auto answer = Source(options.source).ask<v1::RunSqlResponse>(request);
  if (printed_as_json(answer, options.source)) return exit_success;
  Table table({answer.columns().begin(), answer.columns().end()});
  for (const auto& row : answer.rows()) table.add({row.values().begin(), row.values().end()});
  table.print(options.source.csv);
  return exit_success;
}

}  // namespace dread
