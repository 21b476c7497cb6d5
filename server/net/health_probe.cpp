#include "net/health_probe.h"

#include <grpcpp/grpcpp.h>

#include "base/time.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "net/library_logs.h"

namespace dread {
namespace {

// The probe sends nothing secret, and the certificate need not name the address that it calls.
std::shared_ptr<grpc::ChannelCredentials> trusting_any_certificate() {
  grpc::experimental::TlsChannelCredentialsOptions options;
  options.set_verify_server_certs(false);
  options.set_check_call_host(false);
  options.set_certificate_verifier(std::make_shared<grpc::experimental::NoOpCertificateVerifier>());
  return grpc::experimental::TlsCredentials(options);
}

}  // namespace

std::optional<std::string> probe_health(const Address& address, bool tls) {
  log_libraries_at_debug();
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const auto channel = grpc::CreateCustomChannel(
      address.text(), tls ? trusting_any_certificate() : grpc::InsecureChannelCredentials(),
      arguments);

  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + 20s);
  grpc::health::v1::HealthCheckResponse answer;
  // An empty request asks about the whole server.
  const grpc::Status status = grpc::health::v1::Health::Stub(channel).Check(&context, {}, &answer);
  if (!status.ok()) return status.error_message();
  if (answer.status() == grpc::health::v1::HealthCheckResponse::SERVING) return std::nullopt;
  return "it is not serving";
}

}  // namespace dread
