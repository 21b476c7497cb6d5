// The subcommands. Each returns the exit status, or throws with one line that says what failed.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace dread {

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

// Flags that parse, but make no sense together.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline constexpr const char* default_data = "./dread-data";
inline constexpr const char* default_listen = "127.0.0.1:7770";

struct ServeOptions {
  std::string listen = default_listen;
  std::string http = "127.0.0.1:7771";
  std::string data = default_data;
  std::string config;
  bool insecure = false;
  std::string tls_cert;
  std::string tls_key;
  double resume_window_s = 120;
  double client_timeout_s = 30;
  double journal_days = 30;
  std::int64_t sessions_per_key = 10'000;
  std::string log_format = "text";
  std::string log_level = "info";
};
int serve(const ServeOptions& options);

struct CheckOptions {
  std::vector<std::string> files;
  bool json = false;
};
int check(const CheckOptions& options);

struct SimulateOptions {
  std::string tuning = "hybrid";
  std::string level = "station";
  std::vector<std::string> bots{"novice"};
  double minutes = 10;
  std::uint64_t seed = 1;
  int runs = 1;
  std::string config;
  std::string svg;
  bool json = false;
  bool verbose = false;
  std::string server;
  std::string game;
  std::string key;
  bool tls = false;
  std::string tls_ca;
};
int simulate(const SimulateOptions& options);

struct KeysOptions {
  std::string data = default_data;
  std::string role;
  std::string game;
  std::string id;
  bool json = false;
};
int create_key(const KeysOptions& options);
int list_keys(const KeysOptions& options);
int revoke_key(const KeysOptions& options);

struct BackupOptions {
  std::string data = default_data;
  std::string to;
};
int backup(const BackupOptions& options);

struct HealthOptions {
  std::string server = default_listen;
  bool tls = false;
};
int health(const HealthOptions& options);

}  // namespace dread
