// Makes up for what yaml-cpp's parser lacks.
#pragma once

#include <string>
#include <string_view>

namespace dread {

// The same, in a form that YAML::LoadAll takes and comes back from. Throws a YAML::Exception.
std::string fit_to_parse(const std::string& text);

// For text that did not parse: such as "; indent with spaces, not tabs", or nothing.
std::string_view likely_cause(const std::string& text);

}  // namespace dread
