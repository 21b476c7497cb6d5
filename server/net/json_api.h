// AnalyticsService as JSON over HTTP.
#pragma once

#include <string_view>

#include "core/refusal.h"
#include "net/http_server.h"

namespace dread {

class Desk;

void call_json_api(std::string_view method, const HttpRequest& request, Desk& desk,
                   HttpServer::Respond respond);

HttpResponse json_error(Code code, const std::string& message);

}  // namespace dread
