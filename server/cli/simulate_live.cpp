#include "cli/simulate_live.h"

#include <fmt/format.h>

#include <optional>
#include <random>
#include <thread>

#include "cli/places.h"

namespace dread {
namespace {

class LiveConnection : public sim::Connection {
 public:
  explicit LiveConnection(const SimulateOptions& options)
      : endpoint_(endpoint_of(options.remote)),
        game_(options.game),
        tuning_(options.tuning),
        speed_(options.speed) {}

  // Each bot has a new profile, so that no history changes the run and none is spoiled by it.
  void open(const v1::Open& open) override {
    v1::Open live = open;
    live.set_game(game_);
    live.set_tuning(tuning_);
    (*live.mutable_tags())["simulated"] = "true";
    std::random_device entropy;
    const std::string run = fmt::format("{:08x}{:08x}", entropy(), entropy());
    for (v1::Player& player : *live.mutable_players()) {
      player.set_profile(fmt::format("simulated-{}-{}", player.id(), run));
    }
    stream_.emplace(endpoint_, live);
  }

  v1::Update play(v1::Frame frame, bool /*wants_status*/) override {
    if (speed_ > 0) {
      std::this_thread::sleep_until(began_ + Duration(frame.game_time_ms()) / speed_);
    }
    return stream_->play(std::move(frame));
  }

  void close() override { stream_->close("simulated"); }

 private:
  client::Endpoint endpoint_;
  std::string game_;
  std::string tuning_;
  double speed_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::optional<client::BlockingStream> stream_;
};

}  // namespace

std::unique_ptr<sim::Connection> connect_to_server(const SimulateOptions& options) {
  return std::make_unique<LiveConnection>(options);
}

}  // namespace dread
