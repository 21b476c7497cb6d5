#include "net/upgrade.h"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/ssl.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <mutex>
#include <optional>

#include "base/lists.h"
#include "base/time.h"
#include "net/backlog.h"
#include "net/hang_up.h"

namespace dread {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;

constexpr Duration handshake_timeout = 10s;
// Some clients, such as Godot's, discard the messages that arrive together with a close frame. They
// offer this as a further subprotocol, and are given time to read the last message and close first.
constexpr std::string_view client_closes_offer = "dread.client-closes";
constexpr Duration time_for_client_to_close = 3s;
// Messages are read in pieces, because Beast would otherwise allocate whatever size a frame's
// header claims.
constexpr std::size_t max_bytes_per_read = 64 << 10;
// A larger buffer than this is not kept for the next message.
constexpr std::size_t max_kept_bytes = 8 << 10;

auto into(boost::system::error_code& error) {
  return asio::redirect_error(asio::use_awaitable, error);
}

// The coroutines run on the connection's thread, and each holds the socket for as long as it runs.
template <typename Connection>
class Socket final : public WebSocket, public std::enable_shared_from_this<Socket<Connection>> {
 public:
  Socket(Connection connection, const WebSocketRoute& route)
      : route_(route),
        loop_(connection.get_executor()),
        descriptor_(beast::get_lowest_layer(connection).socket().native_handle()),
        stream_(std::move(connection)),
        wake_timer_(loop_, asio::steady_timer::time_point::max()) {}

  void start(Upgrade upgrade) { spawn(serve(std::move(upgrade))); }

  void read_next() override {
    const std::scoped_lock lock(mutex_);
    if (closing_) return;
    read_wanted_ = true;
    if (!std::exchange(reading_, true)) spawn(read_while_wanted());
  }

  bool send(std::string message, bool text) override {
    const std::scoped_lock lock(mutex_);
    if (closing_ || broken_) return false;
    text_ = text;
    const bool idle = backlog_.empty();
    if (!backlog_.push(std::move(message))) return drop();
    if (idle) wake();
    return false;
  }

  bool drop_if_stalled() override {
    const std::scoped_lock lock(mutex_);
    return !broken_ && backlog_.stalled_for(route_.client_timeout) && drop();
  }

  // This polls the socket, because there may be no read in progress to notice a hang-up.
  bool hung_up() override {
    const std::scoped_lock lock(mutex_);
    return broken_ || has_hung_up(descriptor_);
  }

  void close(Closing closing) override {
    const std::scoped_lock lock(mutex_);
    if (closing_) return;
    closing_ = std::move(closing);
    wake();
  }

 private:
  void spawn(asio::awaitable<void> job) {
    // Posted, because co_spawn would start at once on that thread, under its caller's locks.
    asio::post(loop_, [self = this->shared_from_this(), job = std::move(job)]() mutable {
      asio::co_spawn(self->loop_, std::move(job), [self](const std::exception_ptr& failure) {
        if (failure) self->hang_up();
      });
    });
  }

  void wake() {
    asio::post(loop_, [self = this->shared_from_this()] { self->wake_timer_.cancel(); });
  }

  // A close frame would only wait behind what the client is not reading.
  bool drop() {
    broken_ = true;
    asio::post(loop_, [self = this->shared_from_this()] { self->hang_up(); });
    return true;
  }

  void hang_up() { beast::get_lowest_layer(stream_).close(); }

  void configure(const HttpRequest& request) {
    boost::system::error_code ignored;
    beast::get_lowest_layer(stream_).expires_never();
    beast::get_lowest_layer(stream_).socket().set_option(asio::ip::tcp::no_delay(true), ignored);
    stream_.set_option(websocket::stream_base::timeout{.handshake_timeout = handshake_timeout,
                                                       .idle_timeout = route_.client_timeout,
                                                       .keep_alive_pings = true});
    // Beast's own limit would close the socket without saying what the limit is.
    stream_.read_message_max(0);
    stream_.auto_fragment(false);
    const bool offered = contains(request.subprotocols, route_.subprotocol);
    stream_.set_option(websocket::stream_base::decorator(
        [offered, name = route_.subprotocol](websocket::response_type& response) {
          response.set(beast::http::field::server, "dread");
          if (offered) response.set(beast::http::field::sec_websocket_protocol, name);
        }));
  }

  asio::awaitable<void> serve(Upgrade upgrade) {
    configure(upgrade.request);
    co_await stream_.async_accept(upgrade.handshake, asio::use_awaitable);
    const bool client_closes = contains(upgrade.request.subprotocols, client_closes_offer);
    listener_ = route_.on_connect(upgrade.request, this->weak_from_this());
    upgrade.handshake = {};
    upgrade.request = {};

    co_await write_until_closing();
    if (!closing_->last_text.empty()) {
      stream_.text(true);
      co_await stream_.async_write(asio::buffer(closing_->last_text), asio::use_awaitable);
    }
    if (client_closes) {
      asio::steady_timer wait(loop_, time_for_client_to_close);
      co_await wait.async_wait(asio::use_awaitable);
    }
    websocket::close_reason reason(closing_->code);
    reason.reason = closing_->reason;
    co_await stream_.async_close(reason, asio::use_awaitable);
    hang_up();
  }

  asio::awaitable<void> write_until_closing() {
    while (true) {
      boost::system::error_code error;
      std::unique_lock lock(mutex_);
      if (broken_) backlog_ = {};
      if (backlog_.empty()) {
        if (closing_) co_return;
        lock.unlock();
        co_await wake_timer_.async_wait(into(error));
        continue;
      }
      stream_.text(text_);
      const asio::const_buffer message = asio::buffer(backlog_.front());
      lock.unlock();
      co_await stream_.async_write(message, into(error));
      lock.lock();
      backlog_.pop();
      broken_ = broken_ || error;
    }
  }

  // A session usually asks for the next message while it is handed one, so this loop goes on.
  asio::awaitable<void> read_while_wanted() {
    beast::flat_buffer message;
    while (start_read()) {
      boost::system::error_code error;
      do {
        co_await stream_.async_read_some(message, max_bytes_per_read, into(error));
      } while (!error && !stream_.is_message_done() && message.size() <= route_.max_message_bytes);

      if (error) {
        listener_.on_end();
      } else if (message.size() > route_.max_message_bytes) {
        listener_.on_oversize();
      } else {
        listener_.on_message({static_cast<const char*>(message.data().data()), message.size()},
                             stream_.got_text());
      }
      message.clear();
      if (message.capacity() > max_kept_bytes) message.shrink_to_fit();
    }
  }

  bool start_read() {
    const std::scoped_lock lock(mutex_);
    reading_ = std::exchange(read_wanted_, false);
    return reading_;
  }

  const WebSocketRoute& route_;
  const asio::any_io_executor loop_;
  const int descriptor_;
  // Compression is off, because its window would cost more memory than a session does.
  websocket::stream<Connection, false> stream_;
  asio::steady_timer wake_timer_;  // Never expires. Cancelling it wakes the writer.
  Listener listener_;

  std::mutex mutex_;
  Backlog backlog_;
  bool reading_ = false;
  bool read_wanted_ = false;
  bool text_ = false;
  bool broken_ = false;
  std::optional<Closing> closing_;
};

template <typename Connection>
void start(Connection connection, Upgrade upgrade) {
  std::make_shared<Socket<Connection>>(std::move(connection), upgrade.route)
      ->start(std::move(upgrade));
}

}  // namespace

void serve_web_socket(PlainConnection connection, Upgrade upgrade) {
  start(std::move(connection), std::move(upgrade));
}

void serve_web_socket(SecureConnection connection, Upgrade upgrade) {
  start(std::move(connection), std::move(upgrade));
}

}  // namespace dread
