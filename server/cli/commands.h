// The subcommands. Each returns the exit status, or throws with one line that says what failed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dread {

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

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
