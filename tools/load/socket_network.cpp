#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <boost/url/authority_view.hpp>
#include <deque>

#include "load/network.h"

namespace dread::load {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;
using asio::ip::tcp;
using boost::system::error_code;

struct Target {
  client::Endpoint endpoint;
  tcp::endpoint address;
  Encoding encoding;
};

class SocketStream final : public Stream {
 public:
  SocketStream(const Target& target, asio::io_context& loop, Listener listener)
      : target_(target), listener_(std::move(listener)), socket_(loop) {
    socket_.text(target.encoding == Encoding::json);
    socket_.set_option(websocket::stream_base::decorator([this](websocket::request_type& request) {
      const std::string& key = target_.endpoint.key;
      if (!key.empty()) request.set(beast::http::field::authorization, "Bearer " + key);
    }));
    socket_.next_layer().async_connect(target.address, then(&SocketStream::on_connect));
  }

  void send(std::string_view request) override {
    waiting_.push_back(request);
    if (open_ && waiting_.size() == 1) write();
  }

  void cancel() override { socket_.next_layer().close(); }

 private:
  // Completes one step. After a failure, the stream ends once no other step is under way.
  struct Completion {
    SocketStream* stream;
    void (SocketStream::*on_success)();

    void operator()(error_code error, std::size_t /*bytes*/ = 0) const {
      --stream->steps_;
      if (!error) (stream->*on_success)();
      if (error && !stream->failure_) stream->failure_ = error;
      if (stream->failure_ && stream->steps_ == 0) stream->end();
    }
  };

  Completion then(void (SocketStream::*on_success)()) {
    ++steps_;
    return {this, on_success};
  }

  void on_connect() {
    socket_.next_layer().set_option(tcp::no_delay(true));
    socket_.async_handshake(target_.endpoint.address, "/api/v1/Play", then(&SocketStream::on_open));
  }

  void on_open() {
    open_ = true;
    if (!waiting_.empty()) write();
    read();
  }

  void write() {
    socket_.async_write(asio::buffer(waiting_.front()), then(&SocketStream::on_write));
  }

  void on_write() {
    waiting_.pop_front();
    if (!waiting_.empty()) write();
  }

  void read() { socket_.async_read(in_, then(&SocketStream::on_read)); }

  // The one message that is no response is a refusal, which the close frame repeats.
  void on_read() {
    const std::string_view message(static_cast<const char*>(in_.data().data()), in_.size());
    v1::PlayResponse response;
    if (!why_unparsed(message, socket_.got_text() ? Encoding::json : Encoding::protobuf,
                      response)) {
      listener_.on_response(response);
    }
    in_.clear();
    read();
  }

  void end() {
    constexpr int first_refusal_code = 4000;
    open_ = false;
    const websocket::close_reason& closed = socket_.reason();
    if (closed.code == websocket::close_code::normal) {
      listener_.on_end(Code::ok, "");
    } else if (closed.code > first_refusal_code) {
      listener_.on_end(static_cast<Code>(closed.code - first_refusal_code), closed.reason.c_str());
    } else {
      listener_.on_end(Code::unavailable,
                       "no WebSocket, which the HTTP port serves: " + failure_.message());
    }
  }

  const Target& target_;
  Listener listener_;
  websocket::stream<tcp::socket, false> socket_;
  beast::flat_buffer in_;
  std::deque<std::string_view> waiting_;  // The first is being written.
  bool open_ = false;
  int steps_ = 0;
  error_code failure_;
};

class SocketNetwork final : public Network {
 public:
  SocketNetwork(const client::Endpoint& endpoint, Encoding encoding)
      : target_{endpoint, resolve(endpoint.address), encoding} {}

  std::unique_ptr<Stream> connect(Stream::Listener listener) override {
    return std::make_unique<SocketStream>(target_, loop_, std::move(listener));
  }

  void poll(std::chrono::nanoseconds wait) override {
    if (wait.count() > 0) loop_.run_one_for(wait);
    for (int events = 0; events < events_a_poll && loop_.poll_one() > 0;) ++events;
  }

 private:
  tcp::endpoint resolve(const std::string& address) try {
    const boost::urls::authority_view server(address);
    return *tcp::resolver(loop_).resolve(server.host_address(), std::string(server.port())).begin();
  } catch (const boost::system::system_error& error) {
    throw client::Error(static_cast<int>(Code::unavailable), error.code().message());
  }

  asio::io_context loop_{1};
  // Without this, the loop would stop for good whenever no stream is open.
  asio::executor_work_guard<asio::io_context::executor_type> running_{loop_.get_executor()};
  const Target target_;
};

}  // namespace

std::unique_ptr<Network> socket_network(const client::Endpoint& endpoint, Encoding encoding) {
  return std::make_unique<SocketNetwork>(endpoint, encoding);
}

}  // namespace dread::load
