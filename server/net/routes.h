// What the HTTP port serves: the probes, the JSON API and the dashboard.
#pragma once

#include "net/http_server.h"

namespace dread {

class Desk;
class Host;

void route(const HttpRequest& request, Host& host, Desk& desk, HttpServer::Respond respond);

}  // namespace dread
