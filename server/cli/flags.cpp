// Every subcommand's flags, and main. CLI11 is slow to compile, so only this file sees it.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdlib>
#include <functional>
#include <iostream>

#include "cli/commands.h"
#include "net/address.h"

namespace dread {
namespace {

using Run = std::function<int()>;

// A subcommand whose flags fill in `options`, and which then sets `run`.
template <typename Options>
CLI::App& add(CLI::App& parent, const char* name, const char* about, int (*command)(const Options&),
              Options& options, Run& run) {
  return *parent.add_subcommand(name, about)->callback([&run, &options, command] {
    run = [&options, command] { return command(options); };
  });
}

CLI::Validator host_and_port() {
  return {[](const std::string& text) {
            return parse_address(text) ? "" : "expected HOST:PORT, as in 127.0.0.1:7770";
          },
          ""};
}

void add_data(CLI::App& command, std::string& data) {
  command.add_option("--data", data, "The folder that holds dread.db")
      ->type_name("DIR")
      ->envname("DREAD_DATA");
}

// --tls-cert is also DREAD_TLS_CERT.
void add_variables(CLI::App& command) {
  for (CLI::Option* flag : command.get_options()) {
    if (flag == command.get_help_ptr()) continue;
    std::string name = "DREAD_" + flag->get_lnames().front();
    for (char& c : name) c = c == '-' ? '_' : static_cast<char>(std::toupper(c));
    flag->envname(name);
  }
}

void add_serve(CLI::App& app, ServeOptions& o, Run& run) {
  CLI::App& c = add(app, "serve", "Direct games", serve, o, run);
  c.add_option("--listen", o.listen, "Where to serve gRPC")
      ->type_name("HOST:PORT")
      ->check(host_and_port());
  c.add_option("--http", o.http, "Where to serve /healthz and /metrics")
      ->type_name("HOST:PORT")
      ->check(host_and_port());
  add_data(c, o.data);
  c.add_option("--config", o.config, "A folder with levels/ and tunings/")->type_name("DIR");
  c.add_flag("--insecure", o.insecure, "Need no key off loopback, as long as none exists");
  auto* cert = c.add_option("--tls-cert", o.tls_cert, "A PEM certificate chain, for both ports");
  auto* key = c.add_option("--tls-key", o.tls_key, "Its PEM private key");
  cert->type_name("FILE")->needs(key);
  key->type_name("FILE")->needs(cert);
  c.add_option("--resume-window", o.resume_window_s, "How long a session waits for its game")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.0, 7 * 86400.0).description(""));
  c.add_option("--client-timeout", o.client_timeout_s,
               "When a client that is stuck or gone is dropped")
      ->type_name("SECONDS")
      ->check(CLI::Range(1.0, 3600.0).description(""));
  c.add_option("--journal-days", o.journal_days, "How long journals are kept; 0 is for ever")
      ->type_name("DAYS")
      ->check(CLI::Range(0.0, 36500.0).description(""));
  c.add_option("--sessions-per-key", o.sessions_per_key,
               "The most sessions that one key may have open")
      ->type_name("N")
      ->check(CLI::Range(1, 100'000'000).description(""));
  c.add_option("--log-format", o.log_format, "How to log")
      ->type_name("")
      ->check(CLI::IsMember({"text", "json"}));
  c.add_option("--log-level", o.log_level, "The least that is logged")
      ->type_name("")
      ->check(CLI::IsMember({"debug", "info", "warning", "error"}));
  add_variables(c);
}

void add_check(CLI::App& app, CheckOptions& o, Run& run) {
  CLI::App& c = add(app, "check", "Validate level and tuning files", check, o, run);
  c.add_option("FILE", o.files, "YAML or JSON")->type_name("")->default_str("")->required();
  c.add_flag("--json", o.json, "Print the findings, and each file as it was read, as JSON");
}

// CLI11 by itself would wrap a negative number, read 010 as eight and let NaN through a range.
template <typename Number>
CLI::Validator decimal(Number least, Number most) {
  const auto read = [=](std::string& text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool in_range = number >= least && number <= most;
    if (error != std::errc{} || *end != '\0' || !in_range) {
      return fmt::format("expected a number from {} to {}, not {}", least, most, text);
    }
    text = fmt::to_string(number);
    return std::string();
  };
  return {read, ""};
}

void add_live_play(CLI::App& c, SimulateOptions& o) {
  auto* server = c.add_option("--server", o.server, "Play against this server, and its tunings")
                     ->type_name("HOST:PORT")
                     ->check(host_and_port());
  c.add_option("--key", o.key, "A key for that server")->type_name("KEY")->envname("DREAD_KEY");
  c.add_option("--game", o.game, "The key's game, if not \"default\"")
      ->type_name("NAME")
      ->needs(server);
  c.add_flag("--tls", o.tls, "The server uses TLS")->needs(server);
  c.add_option("--tls-ca", o.tls_ca, "PEM certificates to trust, not the system's; implies --tls")
      ->type_name("FILE")
      ->needs(server);
}

void add_simulate(CLI::App& app, SimulateOptions& o, Run& run) {
  CLI::App& c = add(app, "simulate", "Play bots against the director", simulate, o, run);
  c.add_option("--tuning", o.tuning, "A tuning's name, or its file")->type_name("NAME|FILE");
  c.add_option("--level", o.level, "A level's name, or its file")->type_name("NAME|FILE");
  c.add_option("--bot", o.bots,
               "novice, expert, sneak, hider, rusher, camper or loner; several make a team")
      ->type_name("BOT,...")
      ->delimiter(',')
      ->default_str(o.bots.front());
  c.add_option("--minutes", o.minutes, "Game time in each run")
      ->type_name("N")
      ->transform(decimal(0.1, 1440.0));
  c.add_option("--seed", o.seed, "The same seed gives the same run")
      ->type_name("N")
      ->transform(decimal<std::uint64_t>(0, UINT64_MAX));
  c.add_option("--runs", o.runs, "Play this many seeds, and print how the figures spread")
      ->type_name("N")
      ->transform(decimal(1, 100'000));
  c.add_option("--config", o.config, "A folder with levels/ and tunings/")->type_name("DIR");
  c.add_option("--svg", o.svg, "Draw the run in this file")->type_name("FILE");
  c.add_flag("--json", o.json, "Print the figures as JSON");
  c.add_flag("--verbose", o.verbose, "List every command, wanderers, items and hints included");
  add_live_play(c, o);
}

void add_keys(CLI::App& app, KeysOptions& o, Run& run) {
  CLI::App& keys =
      *app.add_subcommand("keys", "Create, list and revoke API keys")->require_subcommand(1);
  CLI::App& create =
      add(keys, "create", "Print a new key, which is not shown again", create_key, o, run);
  create.add_option("--role", o.role, "What it may do")
      ->type_name("")
      ->required()
      ->check(CLI::IsMember({"play", "read", "admin"}));
  create.add_option("--game", o.game, "The game of a play or read key, if not \"default\"");
  CLI::App& list = add(keys, "list", "List the keys, without their secrets", list_keys, o, run);
  CLI::App& revoke = add(keys, "revoke", "Stop a key from working", revoke_key, o, run);
  revoke.add_option("ID", o.id, "Its id from `keys list`, or the whole key")
      ->type_name("")
      ->required();
  for (CLI::App* command : {&create, &list}) command->add_flag("--json", o.json, "Print JSON");
  for (CLI::App* command : {&create, &list, &revoke}) add_data(*command, o.data);
}

void add_backup(CLI::App& app, BackupOptions& o, Run& run) {
  CLI::App& c = add(app, "backup", "Copy the data, even while a server runs", backup, o, run);
  c.add_option("TO", o.to, "A folder to put dread.db in, or a file that ends in .db")
      ->type_name("")
      ->required();
  add_data(c, o.data);
}

void add_health(CLI::App& app, HealthOptions& o, Run& run) {
  CLI::App& c = add(app, "health", "Exit with 0 if a server is up", health, o, run);
  c.add_option("--server", o.server, "Its gRPC address")
      ->type_name("HOST:PORT")
      ->check(host_and_port())
      ->envname("DREAD_LISTEN");
  const char* certificate = std::getenv("DREAD_TLS_CERT");
  o.tls = certificate != nullptr && *certificate != '\0';
  c.add_flag("--tls", o.tls, "It uses TLS; implied by DREAD_TLS_CERT");
}

int run_command(int argc, char** argv) {
  CLI::App app("An AI director for horror and stealth games.", "dread");
  app.set_version_flag("--version", "dread " DREAD_VERSION);
  app.require_subcommand(0, 1);
  app.option_defaults()->always_capture_default();
  Run run;
  ServeOptions serve_options;
  CheckOptions check_options;
  SimulateOptions simulate_options;
  KeysOptions keys_options;
  BackupOptions backup_options;
  HealthOptions health_options;
  add_serve(app, serve_options, run);
  add_check(app, check_options, run);
  add_simulate(app, simulate_options, run);
  add_keys(app, keys_options, run);
  add_backup(app, backup_options, run);
  add_health(app, health_options, run);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_success : exit_usage;
  }
  if (run) return run();
  std::cerr << app.help();
  return exit_usage;
}

}  // namespace
}  // namespace dread

int main(int argc, char** argv) try {
  return dread::run_command(argc, argv);
} catch (const std::exception& error) {
  std::cerr << "dread: " << error.what() << '\n';
  const bool usage = dynamic_cast<const dread::UsageError*>(&error) != nullptr;
  return usage ? dread::exit_usage : dread::exit_failure;
}
