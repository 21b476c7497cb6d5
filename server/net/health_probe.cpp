#include "net/health_probe.h"

#include <grpc/support/log.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <future>

#include "core/time.h"

namespace dread {

std::optional<std::string> probe_health(const Address& address, bool tls) {
  gpr_set_log_function([](gpr_log_func_args*) {});
  grpc::experimental::TlsChannelCredentialsOptions options;
  options.set_verify_server_certs(false);
  options.set_check_call_host(false);
  options.set_certificate_verifier(std::make_shared<grpc::experimental::NoOpCertificateVerifier>());
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const auto channel = grpc::CreateCustomChannel(
      address.text(),
      tls ? grpc::experimental::TlsCredentials(options) : grpc::InsecureChannelCredentials(),
      arguments);

  // An empty request asks about the whole server, and SERVING is the answer's field 1 set to 1.
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + 3s);
  const grpc::Slice empty;
  grpc::ByteBuffer answer;
  const grpc::ByteBuffer request(&empty, 1);
  std::promise<grpc::Status> done;
  grpc::GenericStub(channel).UnaryCall(&context, "/grpc.health.v1.Health/Check", {}, &request,
                                       &answer,
                                       [&](const grpc::Status& result) { done.set_value(result); });
  const grpc::Status status = done.get_future().get();
  if (!status.ok()) return status.error_message();
  grpc::Slice bytes;
  if (answer.DumpToSingleSlice(&bytes).ok() &&
      std::string(bytes.begin(), bytes.end()) == "\x08\x01") {
    return std::nullopt;
  }
  return "it is not serving";
}

}  // namespace dread
