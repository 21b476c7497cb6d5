# The C++ client. Its users see the messages, and none of gRPC.

add_library(dread_client STATIC src/analytics.cpp src/client.cpp)
target_include_directories(dread_client PUBLIC include)
target_link_libraries(dread_client PUBLIC dread_messages PRIVATE dread_stubs)
dread_warnings(dread_client)
