#include "session/host.h"

#include <spdlog/spdlog.h>

namespace dread {

Host::Host(Store& store, Catalog& catalog, const Settings& settings)
    : settings_(settings),
      capacity_(this_machine(), settings.max_sessions),
      authenticator_(store, settings.keys, capacity_.max_sessions()),
      writer_(store, counters_),
      lanes_(this_machine().threads()),
      services_{store, catalog, counters_, writer_, lanes_, capacity_, settings.client_timeout},
      registry_(services_, settings.resume_window),
      turnstile_(this_machine().cores, process_processor_time),
      context_{services_,  authenticator_,     registry_, lanes_,
               turnstile_, capacity_.memory(), counters_, settings.client_timeout} {
  job_threads_.emplace_back(
      [this] { run_every(settings_.tick / Registry::slices, &Host::tick_a_slice); });
  job_threads_.emplace_back([this] { run_every(settings_.tick, &Host::check_in); });
  // Another busy program may starve these, so nothing that saves a session is among them.
  for (const auto job : {&Host::clean_up, &Host::erase, &Host::load_files}) {
    job_threads_.emplace_back([this, job] {
      lower_thread_priority();
      run_every(settings_.tick, job);
    });
  }
}

std::shared_ptr<Stream> Host::connect(std::shared_ptr<Peer> peer) {
  auto stream = std::make_shared<Stream>(context_, std::move(peer));
  const std::scoped_lock lock(mutex_);
  if (stopping_) {
    stream->end_for_shutdown();
  } else {
    streams_.push_back(stream);
  }
  return stream;
}

bool Host::stop() {
  {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(stopping_, true)) return true;
    stop_asked_.notify_all();
  }
  registry_.start_stopping();
  services_.catalog.stop_loading();
  for (std::thread& job : job_threads_) job.join();
  turnstile_.throw_open();
  lanes_.finish_openings();
  registry_.start_stopping();  // This second call reaches the sessions that were being opened.
  const bool saved = registry_.wait_until_saved();
  const auto end_streams = [this] {
    for (const std::shared_ptr<Stream>& stream : streams()) stream->end_for_shutdown();
  };
  // A saved session may still be telling its game so, on one of the threads that are joined here.
  // Games are not kept waiting for a disk that hangs, though.
  if (!saved) end_streams();
  lanes_.finish();
  writer_.stop();
  end_streams();
  return saved;
}

void Host::run_every(Duration period, void (Host::*job)()) {
  std::unique_lock lock(mutex_);
  while (!stop_asked_.wait_for(lock, std::max(period, 1ms), [this] { return stopping_; })) {
    lock.unlock();
    try {
      (this->*job)();
    } catch (const std::exception& error) {
      spdlog::error("a background job failed: {}", error.what());
    }
    lock.lock();
  }
}

void Host::tick_a_slice() {
  registry_.tick(slices_ticked_);
  if (++slices_ticked_ % Registry::slices == 0) tick();
}

void Host::tick() {
  const SteadyTime now = std::chrono::steady_clock::now();
  const double contention = contention_.measure(now);
  turnstile_.note_shared_cores(contention > 0);
  capacity_.note_processor_time(process_processor_time() - lanes_.slow_processor_time(),
                                registry_.playing_count(), now, contention);
  for (const std::shared_ptr<Stream>& stream : streams()) stream->tick();
  registry_.evict_paused();
}

void Host::load_files() {
  const Catalog::News news = services_.catalog.refresh();
  for (const std::string& path : news.loaded) spdlog::info("loaded {}", path);
  for (const std::string& warning : news.warnings) spdlog::warn("{}", warning);
  for (const std::string& error : news.errors) {
    spdlog::error("{} (this file was not loaded)", error);
  }
  counters_.config_errors += std::ssize(news.errors);
}

void Host::erase() {
  try {
    while (!registry_.stopping() && services_.store.finish_erasures()) {
    }
  } catch (const StoreError& error) {
    spdlog::warn("a queued erase is not finished, and will be tried again: {}", error.what());
  }
}

void Host::check_in() {
  registry_.check_in();
  authenticator_.refresh();
  authenticator_.forget_idle_connections();
}

void Host::clean_up() {
  registry_.abandon_overdue();
  try {
    // When nothing is waiting to be saved, only a test write can notice that the disk works again.
    if (!counters_.saving && counters_.unsaved_bytes == 0) {
      services_.store.try_a_write();
      writer_.note_success();
    }
    if (settings_.journal_lifetime == 0ms) return;
    const WallTime ended_before = wall_time() - settings_.journal_lifetime;
    for (int parts = 0; parts < 50 && services_.store.expire_journals(ended_before);) ++parts;
  } catch (const StoreError& error) {
    writer_.note_failure(error);
  }
}

std::vector<std::shared_ptr<Stream>> Host::streams() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(streams_, [](const std::weak_ptr<Stream>& stream) { return stream.expired(); });
  std::vector<std::shared_ptr<Stream>> open;
  for (const std::weak_ptr<Stream>& stream : streams_) {
    if (auto held = stream.lock()) open.push_back(std::move(held));
  }
  return open;
}

}  // namespace dread
