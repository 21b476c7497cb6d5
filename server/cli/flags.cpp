// Every subcommand's flags, and main. CLI11 is slow to compile, so only this file sees it.
#include <CLI/CLI.hpp>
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
  KeysOptions keys_options;
  BackupOptions backup_options;
  HealthOptions health_options;
  add_serve(app, serve_options, run);
  add_check(app, check_options, run);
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
  return dread::exit_failure;
}
