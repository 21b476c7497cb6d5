// What the HTTP port serves: /healthz and /metrics.
#pragma once

#include "net/http_server.h"

namespace dread {

class Host;

HttpResponse route(const HttpRequest& request, Host& host);

}  // namespace dread
