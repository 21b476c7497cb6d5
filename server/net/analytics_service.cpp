#include "net/analytics_service.h"

#include "dread/v1/analytics.grpc.pb.h"
#include "net/authorization.h"
#include "net/desk.h"

namespace dread {
namespace {

class AnalyticsService final : public v1::AnalyticsService::CallbackService {
 public:
  explicit AnalyticsService(Desk& desk) : desk_(desk) {}

  using Context = grpc::CallbackServerContext;
  using Reactor = grpc::ServerUnaryReactor;

  Reactor* ListSessions(Context* context, const v1::ListSessionsRequest* request,
                        v1::ListSessionsResponse* response) override {
    return ask(*context, *request, *response);
  }
  Reactor* ListChoices(Context* context, const v1::ListChoicesRequest* request,
                       v1::ListChoicesResponse* response) override {
    return ask(*context, *request, *response);
  }
  Reactor* GetReport(Context* context, const v1::GetReportRequest* request,
                     v1::GetReportResponse* response) override {
    return ask(*context, *request, *response);
  }
  Reactor* GetTimeline(Context* context, const v1::GetTimelineRequest* request,
                       v1::GetTimelineResponse* response) override {
    return ask(*context, *request, *response);
  }
  Reactor* GetRooms(Context* context, const v1::GetRoomsRequest* request,
                    v1::GetRoomsResponse* response) override {
    return ask(*context, *request, *response);
  }
  Reactor* GetPlayer(Context* context, const v1::GetPlayerRequest* request,
                     v1::GetPlayerResponse* response) override {
    return ask(*context, *request, *response);
  }
  Reactor* Compare(Context* context, const v1::CompareRequest* request,
                   v1::CompareResponse* response) override {
    return ask(*context, *request, *response);
  }
  Reactor* Replay(Context* context, const v1::ReplayRequest* request,
                  v1::ReplayResponse* response) override {
    return ask(*context, *request, *response);
  }
  Reactor* RunSql(Context* context, const v1::RunSqlRequest* request,
                  v1::RunSqlResponse* response) override {
    return ask(*context, *request, *response);
  }
  Reactor* ExportPlayer(Context* context, const v1::ExportPlayerRequest* request,
                        v1::ExportPlayerResponse* response) override {
    return ask(*context, *request, *response);
  }
  Reactor* ErasePlayer(Context* context, const v1::ErasePlayerRequest* request,
                       v1::ErasePlayerResponse* response) override {
    return ask(*context, *request, *response);
  }

 private:
  Reactor* ask(Context& context, const google::protobuf::Message& request,
               google::protobuf::Message& response) {
    Reactor* reactor = context.DefaultReactor();
    desk_.ask(authorization_in(context), request, response,
              [reactor](Code code, const std::string& message) {
                reactor->Finish({static_cast<grpc::StatusCode>(code), message});
              });
    return reactor;
  }

  Desk& desk_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_analytics_service(Desk& desk) {
  return std::make_unique<AnalyticsService>(desk);
}

}  // namespace dread
