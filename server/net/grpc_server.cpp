#include "net/grpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <spdlog/spdlog.h>

#include "base/limits.h"
#include "base/time.h"
#include "net/analytics_service.h"
#include "net/call_queues.h"
#include "net/grpc_locks.h"
#include "net/health_service.h"
#include "net/library_logs.h"
#include "net/paced_listener.h"
#include "net/play_service.h"
#include "net/reflection_limit.h"
#include "session/host.h"

namespace dread {
namespace {

std::shared_ptr<grpc::ServerCredentials> credentials_for(const std::optional<Tls>& tls) {
  if (!tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({tls->private_key, tls->certificate_chain});
  return grpc::SslServerCredentials(options);
}

}  // namespace

struct GrpcServer::Parts {
  std::optional<AnalyticsService> analytics;
  std::optional<HealthService> health;
  std::optional<PlayService> play;
  std::optional<CallQueues> queues;
  std::unique_ptr<grpc::Server> server;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> entrance;
  std::optional<PacedListener> listener;
};

GrpcServer::GrpcServer(Host& host, AnalyticsDispatcher& analytics, const Address& address,
                       const std::optional<Tls>& tls, unsigned threads, Duration client_timeout)
    : address_(address), parts_(std::make_unique<Parts>()) {
  log_libraries_at_debug();
  stop_checking_grpc_locks();
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();

  address_.port = parts_->listener.emplace(address, host.turnstile(), client_timeout / 2).port();
  grpc::ServerBuilder builder;
  parts_->entrance = builder.experimental().AddExternalConnectionAcceptor(
      grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
      credentials_for(tls));
  CallQueues& queues = parts_->queues.emplace(builder, threads);
  parts_->play.emplace(host, builder, queues, client_timeout);
  parts_->analytics.emplace(builder);
  parts_->health.emplace(builder, queues);
  limit_reflection(builder);
  // These features are of no use to streams of small messages, and each adds a cost to every
  // message. A client's deadline still holds, because the client cancels its own call. Newer gRPC
  // has no macro for the first setting, and ignores it.
  builder.AddChannelArgument("grpc.enable_deadline_checking", 0);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_COMPRESSION, 0);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  builder.SetMaxReceiveMessageSize(static_cast<int>(limits::message_bytes));
  // By default gRPC notices a dead client only after two hours, and disconnects one that pings
  // often.
  const int half_timeout_ms = static_cast<int>(client_timeout.count() / 2);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, half_timeout_ms);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, half_timeout_ms);
  // A connection with no call on it only holds a file. Its client makes another when it needs one.
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, 4 * half_timeout_ms);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 500);
  parts_->server = builder.BuildAndStart();
  if (!parts_->server) throw std::runtime_error("cannot serve gRPC on " + address.text());
  parts_->play->start();
  parts_->analytics->start(queues, analytics);
  parts_->health->start();
  queues.start();
  parts_->listener->start([&entrance = *parts_->entrance](int socket) {
    grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters connection{.fd =
                                                                                           socket};
    entrance.HandleNewConnection(&connection);
  });
}

GrpcServer::~GrpcServer() {
  report_stopping();
  parts_->listener.reset();
  parts_->queues->stop_accepting();
  parts_->server->Shutdown(std::chrono::system_clock::now() + 1s);
  parts_->queues->wait_for_calls();
  parts_->server.reset();
}

void GrpcServer::report_stopping() { parts_->health->report_stopping(); }

}  // namespace dread
