#include "config/yaml_text.h"

#include <fmt/format.h>
#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <charconv>
#include <optional>
#include <sstream>
#include <utility>

namespace dread {
namespace {

// JSON escapes an emoji as two halves, \uD83D\uDE00, and yaml-cpp takes only \U0001F600.
std::string with_surrogates_joined(const std::string& json) {
  const auto half_at = [&](std::size_t at, unsigned first) -> std::optional<unsigned> {
    unsigned unit = 0;
    if (at + 6 > json.size() || json.compare(at, 2, "\\u") != 0) return std::nullopt;
    std::from_chars(&json[at + 2], &json[at + 6], unit, 16);
    return unit - first < 0x400 ? std::optional(unit - first) : std::nullopt;
  };
  std::string joined;
  for (std::size_t at = 0, length = 0; at < json.size(); at += length) {
    const auto high = half_at(at, 0xd800);
    const auto low = high ? half_at(at + 6, 0xdc00) : std::nullopt;
    length = json[at] == '\\' ? 2 : 1;
    if (low) length = 12;
    joined +=
        low ? fmt::format("\\U{:08x}", 0x10000 + (*high << 10U) + *low) : json.substr(at, length);
  }
  return joined;
}

// At a stray comma, yaml-cpp begins empty documents in one place for ever.
class StandstillWatch final : public YAML::EventHandler {
 public:
  using Mark = YAML::Mark;
  using Style = YAML::EmitterStyle::value;

  void OnDocumentStart(const Mark& mark) override {
    if (std::exchange(last_, mark.pos) == mark.pos) throw YAML::Exception(mark, "stray character");
  }

  void OnDocumentEnd() override {}
  void OnNull(const Mark&, YAML::anchor_t) override {}
  void OnAlias(const Mark&, YAML::anchor_t) override {}
  void OnScalar(const Mark&, const std::string&, YAML::anchor_t, const std::string&) override {}
  void OnSequenceStart(const Mark&, const std::string&, YAML::anchor_t, Style) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const Mark&, const std::string&, YAML::anchor_t, Style) override {}
  void OnMapEnd() override {}

 private:
  int last_ = -1;
};

}  // namespace

std::string fit_to_parse(const std::string& text) {
  std::string fit = text.starts_with('{') ? with_surrogates_joined(text) : text;
  std::istringstream stream(fit);
  YAML::Parser parser(stream);
  StandstillWatch watch;
  for (bool more = true; more;) more = parser.HandleNextDocument(watch);
  return fit;
}

std::string_view likely_cause(const std::string& text) {
  const auto has = [&](const char* part) { return text.find(part) != std::string::npos; };
  if (has("```")) return "; take out the ``` lines";
  if (has("\xc2\xa0")) return "; it has no-break spaces, as text from a web page does";
  if (text.starts_with("//") || has(" //") || has("\n//")) return "; a comment starts with #";
  if (has("\n\t") && !text.starts_with('{')) return "; indent with spaces, not tabs";
  return "";
}

}  // namespace dread
