// dread bench: loads a server with sessions, and times its answers.
#include <fmt/format.h>

#include "cli/json.h"
#include "cli/places.h"
#include "load/load.h"
#include "net/grpc_locks.h"
#include "session/machine.h"

namespace dread {
namespace {

double quantile(const std::vector<double>& sorted, double share) {
  if (sorted.empty()) return 0;
  return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1))];
}

std::int64_t unix_ms(std::chrono::system_clock::time_point time) {
  return time.time_since_epoch() / 1ms;
}

void print(const load::Outcome& outcome, const BenchOptions& options) {
  const auto reply_ms = [&](double share) { return quantile(outcome.reply_ms, share); };
  if (options.json) {
    const boost::json::object json{{"sessions", outcome.playing},
                                   {"refused", outcome.refused},
                                   {"broken", outcome.broken},
                                   {"rushed", outcome.rushed},
                                   {"rushed_in", outcome.rushed_in},
                                   {"from_unix_ms", unix_ms(outcome.from)},
                                   {"to_unix_ms", unix_ms(outcome.to)},
                                   {"messages", outcome.messages},
                                   {"frames", outcome.messages * options.batch},
                                   {"updates", outcome.updates},
                                   {"commands", outcome.commands},
                                   {"notices", outcome.notices},
                                   {"replies_timed", outcome.reply_ms.size()},
                                   {"p50_ms", json_number(reply_ms(0.5))},
                                   {"p99_ms", json_number(reply_ms(0.99))},
                                   {"max_ms", json_number(reply_ms(1))},
                                   {"late_ms", json_number(outcome.late_ms)}};
    fmt::print("{}\n", json_line(json));
    return;
  }
  const auto rate = [&](std::int64_t count) {
    return static_cast<double>(count) / options.seconds;
  };
  fmt::print("sessions   {} played, {} refused, {} broken\n", outcome.playing, outcome.refused,
             outcome.broken);
  if (options.rush > 0) {
    fmt::print("the rush   {} of {} set out in time, and {} of those began to play\n",
               outcome.rushed, options.rush, outcome.rushed_in);
  }
  fmt::print("a second   {:.0f} messages, {:.0f} updates, {:.0f} commands\n",
             rate(outcome.messages), rate(outcome.updates), rate(outcome.commands));
  if (outcome.reply_ms.empty()) {
    fmt::print("reply, ms  none was due; raise --seconds\n");
    return;
  }
  fmt::print("reply, ms  median {:.2f}, p99 {:.2f}, worst {:.2f}, of {}\n", reply_ms(0.5),
             reply_ms(0.99), reply_ms(1), outcome.reply_ms.size());
  fmt::print("the load   sent a message up to {:.2f} ms late, which counts in its reply\n",
             outcome.late_ms);
}

}  // namespace

int bench(const BenchOptions& options) {
  raise_file_limit();
  stop_checking_grpc_locks();
  if (const std::int64_t files = this_machine().files;
      files < options.sessions + options.rush + 50) {
    throw std::runtime_error(
        fmt::format("--sessions: each takes a file, and this process may open only {}", files));
  }
  Catalog catalog(options.config);
  read_config(options.config, catalog);
  const auto level = catalog.find_level(options.level);
  if (!level) throw std::runtime_error("--level: there is no level " + quote(options.level));

  load::Plan plan{
      .endpoint = endpoint_of(options.remote),
      .web_socket = options.transport != "grpc",
      .game = options.game,
      .setting = {.level = *level,
                  .tuning = catalog.tuning("", ""),
                  .rate = {options.hz, options.batch},
                  .encoding = options.transport == "json" ? Encoding::json : Encoding::protobuf,
                  .stalker = options.stalker},
      .sessions = options.sessions,
      .rush = options.rush,
      .length = from_seconds(options.seconds)};
  if (plan.web_socket && plan.endpoint.tls) {
    throw std::runtime_error("--tls: only --transport grpc can be measured with TLS");
  }
  if (plan.endpoint.address.empty()) {
    plan.endpoint.address = plan.web_socket ? default_http : default_listen;
  }
  try {
    const load::Outcome outcome = load::run(plan);
    print(outcome, options);
    if (outcome.refused + outcome.broken == 0) return exit_success;
    fmt::print(stderr, "dread: {}\n", outcome.first_error);
    return exit_failure;
  } catch (const client::Error& error) {
    throw std::runtime_error(fmt::format("{}: {}", plan.endpoint.address, error.what()));
  }
}

}  // namespace dread
