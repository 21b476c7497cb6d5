#include "net/paced_listener.h"

#include <netinet/tcp.h>
#include <spdlog/spdlog.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <thread>

#include "net/hang_up.h"
#include "session/turnstile.h"

namespace dread {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;

// On a busy server, a connection at the end of a longer queue would time out before its turn.
constexpr int most_waiting = 1024;

// As in any gRPC server, 0.0.0.0 and :: both mean every address, of IPv6 too if the machine has it.
tcp::acceptor listen_on(const Address& address, asio::io_context& context) {
  tcp::endpoint endpoint(asio::ip::make_address(address.host), address.port);
  tcp::acceptor acceptor(context);
  if (endpoint.address().is_unspecified()) {
    try {
      acceptor.open(tcp::v6());
      acceptor.set_option(asio::ip::v6_only(false));
      endpoint = {tcp::v6(), address.port};
    } catch (const boost::system::system_error&) {
      acceptor.close();
      endpoint = {tcp::v4(), address.port};
    }
  }
  if (!acceptor.is_open()) acceptor.open(endpoint.protocol());
  acceptor.set_option(tcp::acceptor::reuse_address(true));
  acceptor.bind(endpoint);
  acceptor.listen(most_waiting);
  return acceptor;
}

}  // namespace

class PacedListener::Parts {
 public:
  Parts(const Address& address, Turnstile& turnstile, Duration send_timeout)
      : turnstile_(turnstile),
        send_timeout_(send_timeout),
        acceptor_(listen_on(address, context_)) {}

  ~Parts() {
    context_.stop();
    if (thread_.joinable()) thread_.join();
  }

  std::uint16_t port() const { return acceptor_.local_endpoint().port(); }

  void start(OnConnection on_connection) {
    on_connection_ = std::move(on_connection);
    accept_next();
    thread_ = std::thread([this] { context_.run(); });
  }

 private:
  void accept_next() {
    acceptor_.async_accept([this](const boost::system::error_code& error, tcp::socket socket) {
      if (error) {
        // The process is probably out of file descriptors, and retrying at once would only spin.
        std::this_thread::sleep_for(100ms);
      } else if (!has_hung_up(socket.native_handle())) {
        turnstile_.pass();
        hand_over(std::move(socket));
      }
      accept_next();
    });
  }

  void hand_over(tcp::socket socket) try {
    socket.native_non_blocking(true);
    socket.set_option(tcp::no_delay(true));
#ifdef TCP_USER_TIMEOUT
    const auto timeout_ms = static_cast<unsigned>(send_timeout_.count());
    setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_USER_TIMEOUT, &timeout_ms,
               sizeof timeout_ms);
#endif
    on_connection_(socket.release());
  } catch (const boost::system::system_error& error) {
    spdlog::debug("a connection ended as it was accepted: {}", error.what());
  }

  Turnstile& turnstile_;
  const Duration send_timeout_;
  OnConnection on_connection_;
  asio::io_context context_{1};
  tcp::acceptor acceptor_;
  std::thread thread_;
};

PacedListener::PacedListener(const Address& address, Turnstile& turnstile,
                             Duration send_timeout) try
    : parts_(std::make_unique<Parts>(address, turnstile, send_timeout)) {
} catch (const boost::system::system_error& error) {
  throw std::runtime_error("cannot listen on " + address.text() + ": " + error.code().message());
}

PacedListener::~PacedListener() = default;

std::uint16_t PacedListener::port() const { return parts_->port(); }

void PacedListener::start(OnConnection on_connection) { parts_->start(std::move(on_connection)); }

}  // namespace dread
