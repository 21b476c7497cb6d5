// AnalyticsService over gRPC.
#pragma once

#include <memory>

namespace grpc {
class Service;
}

namespace dread {

class Desk;

std::unique_ptr<grpc::Service> make_analytics_service(Desk& desk);

}  // namespace dread
