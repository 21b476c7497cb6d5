#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace dread {
namespace {

constexpr std::size_t longest_quote = 80;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80; }

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::swap(older, last);
    std::swap(last, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

// Folded, with one byte for each character, and without accents that are stored apart from their
// letters. So an accent that is missing, or is stored another way, is one slip.
std::string outline(std::string_view text) {
  std::string bytes;
  bool skipping = false;
  for (const char c : fold(text)) {
    if (!continues_character(c)) skipping = c == '\xcc';
    if (skipping) continue;
    continues_character(c) && !bytes.empty() ? void(bytes.back() = c) : bytes.push_back(c);
  }
  return bytes;
}

}  // namespace

std::string_view clipped(std::string_view text, std::size_t bytes) {
  while (bytes < text.size() && bytes > 0 && continues_character(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

std::string quote(std::string_view text) {
  const std::size_t length = clipped(text, longest_quote).size();
  std::string quoted = "\"";
  for (const char c : text.substr(0, length)) {
    if (static_cast<unsigned char>(c) < ' ' || c == '\x7f') {
      quoted += fmt::format("\\x{:02x}", static_cast<int>(c));
      continue;
    }
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + (length < text.size() ? "...\"" : "\"");
}

std::string enum_word(std::string_view name, std::string_view prefix) {
  std::string word(name.substr(std::min(prefix.size(), name.size())));
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return word;
}

std::string clock_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(seconds);
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string fold(std::string_view text) {
  std::string folded;
  for (const char c : text) {
    if (c == '_' || c == '-' || c == ' ') continue;
    folded += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return folded;
}

std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> candidates) {
  const std::string folded = outline(word.substr(0, longest_quote));
  std::optional<std::string_view> best;
  std::size_t fewest = std::max<std::size_t>(folded.size() / 3, 1) + 1;
  for (const std::string_view candidate : candidates) {
    const std::string other = outline(candidate);
    // A word with its start or end left off ("from" for "from_room") is as good as one slip.
    const bool part = folded.size() >= 2 && (other.starts_with(folded) || other.ends_with(folded));
    const std::size_t edits = std::min(edits_between(folded, other), part ? 1 : fewest);
    if (edits < fewest) {
      fewest = edits;
      best = candidate;
    }
  }
  return best;
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates) {
  const auto match = nearest(word, candidates);
  return match ? fmt::format("; did you mean {}?", quote(*match)) : "";
}

std::string suggest_or_list(std::string_view word, std::span<const std::string_view> candidates) {
  if (candidates.empty() || nearest(word, candidates)) return did_you_mean(word, candidates);
  constexpr std::size_t most_listed = 24;
  const auto listed = candidates.first(std::min(candidates.size(), most_listed));
  return fmt::format("; the choices are {}{}", fmt::join(listed, ", "),
                     listed.size() < candidates.size() ? " and more" : "");
}

}  // namespace dread
