#include "vortica/io/toml_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>
#include <sstream>
#include <utility>

#include "vortica/core/range.hpp"

namespace vortica {
namespace {

const toml::node& node_at(const void* address) { return *static_cast<const toml::node*>(address); }

/// toml++ limits how deep values nest, but runs out of stack on a key with very many dots.
void require_short_keys(std::string_view text, const std::string& source) {
  constexpr int most_dots = 1000;
  std::size_t line = 1;
  for (int dots = 0; const char letter : text) {
    line += letter == '\n' ? 1 : 0;
    if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
    if (letter == '.' && ++dots > most_dots)
      throw InputError(fmt::format("{}:{}: a key has over {} parts", source, line, most_dots));
  }
}

/// `source` is the file, or the change, that the text came from. Nodes remember it.
toml::table parse_toml(std::string_view text, const std::string& source) {
  require_short_keys(text, source);
  try {
    return toml::parse(text, source);
  } catch (const toml::parse_error& error) {
    const std::size_t number = error.source().begin.line;
    std::istringstream lines{std::string(text)};
    std::string line;
    for (std::size_t i = 0; i < number; ++i) std::getline(lines, line);
    line = line.substr(0, std::min<std::size_t>(line.find_first_of(std::string("\r\0", 2)), 100));
    throw InputError(fmt::format("{}:{}: not valid TOML (in UTF-8): {}\n    {}", source, number,
                                 error.description(), line));
  }
}

std::string change_source(std::string_view change) { return fmt::format("change \"{}\"", change); }

void apply_change(toml::table& root, const std::string& change) {
  const std::string source = change_source(change);
  const std::size_t equals = change.find('=');
  std::string key;
  std::string stray;
  std::istringstream(change.substr(0, equals)) >> key >> stray;
  const toml::path path(key);
  if (equals == std::string::npos || key.empty() || !stray.empty() || path.empty()) {
    throw InputError(source + ": it must look like viscosity=0.01 or rings[0].radius=0.4");
  }

  toml::table holder;
  try {
    holder = toml::parse("value=" + change.substr(equals + 1), source);
  } catch (const toml::parse_error&) {  // A shell has eaten the quotes of model="paper".
    std::ostringstream quoted;
    quoted << toml::table{{"value", change.substr(equals + 1)}};
    holder = parse_toml(quoted.str(), source);
  }

  toml::node* parent = path.size() == 1 ? &root : root.at_path(path.parent()).node();
  const toml::path_component& last = path[path.size() - 1];
  const bool is_key = last.type() == toml::path_component_type::key;
  toml::node& value = *holder.get("value");
  if (parent != nullptr && is_key && parent->is_table()) {
    parent->as_table()->insert_or_assign(last.key(), std::move(value));
  } else if (!is_key && root.at_path(path)) {
    toml::array& items = *parent->as_array();
    items.replace(items.cbegin() + static_cast<std::ptrdiff_t>(last.index()), std::move(value));
  } else {
    throw InputError(fmt::format("{}: the scene has no {} to change", source, key));
  }
}

/// Where `key` was written, or else the nearest table around it.
std::string locate(const toml::table& root, const std::string& key, const std::string& source) {
  const toml::node* node = root.get(key);  // A quoted key may hold anything.
  for (std::string path = key; node == nullptr && !path.empty();) {
    node = root.at_path(path).node();
    const std::size_t cut = path.find_last_of(".[");
    path.resize(cut == std::string::npos ? 0 : cut);
  }
  if (node == nullptr || !node->source().path) return source;
  const toml::source_region& place = node->source();
  return *place.path == source ? fmt::format("{}:{}", source, place.begin.line) : *place.path;
}

/// The number of single-letter edits between two words, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const unsigned char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(b[j]));
      const std::size_t best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return row.back();
}

}  // namespace

std::size_t TomlValue::line() const { return node_at(node_).source().begin.line; }
bool TomlValue::is_table() const { return node_at(node_).is_table(); }
bool TomlValue::is_list() const { return node_at(node_).is_array(); }
bool TomlValue::is_text() const { return node_at(node_).is_string(); }

std::string TomlValue::text() const {
  if (!is_text()) mismatch("text in quotes");
  return node_at(node_).as_string()->get();
}

double TomlValue::number() const {
  const toml::node& node = node_at(node_);
  if (!node.is_number()) mismatch("a number");
  return node.is_integer() ? static_cast<double>(node.as_integer()->get())
                           : node.as_floating_point()->get();
}

bool TomlValue::flag() const {
  if (!node_at(node_).is_boolean()) mismatch("true or false");
  return node_at(node_).as_boolean()->get();
}

std::int64_t TomlValue::whole(std::int64_t least, std::int64_t most) const {
  std::optional<std::int64_t> exact = node_at(node_).value_exact<std::int64_t>();
  const std::optional<double> real = node_at(node_).value_exact<double>();
  if (!exact && (!real || *real != std::trunc(*real))) mismatch("a whole number");
  if (real && std::abs(*real) < 0x1p63) exact = static_cast<std::int64_t>(*real);
  if (!exact || *exact < least || *exact > most)
    mismatch(fmt::format("a whole number from 0 to {}", most));
  return *exact;
}

std::vector<std::pair<std::string_view, TomlValue>> TomlValue::members() const {
  if (!is_table()) mismatch("a table");
  std::vector<std::pair<std::string_view, TomlValue>> all;
  for (const auto& [name, node] : *node_at(node_).as_table())
    all.emplace_back(name.str(), TomlValue(&node, prefix().append(name.str())));
  return all;
}

std::optional<TomlValue> TomlValue::find(std::string_view name) const {
  if (!is_table()) mismatch("a table");
  const toml::node* member = node_at(node_).as_table()->get(name);
  if (member == nullptr) return {};
  return TomlValue(member, prefix().append(name));
}

std::vector<TomlValue> TomlValue::items(std::string_view wanted) const {
  if (!is_list()) mismatch(wanted);
  std::vector<TomlValue> all;
  for (const toml::node& item : *node_at(node_).as_array())
    all.push_back({&item, indexed(key_, all.size())});
  return all;
}

void TomlValue::mismatch(std::string_view wanted) const {
  const toml::node& node = node_at(node_);
  std::ostringstream written;
  if (node.is_table() || node.is_array_of_tables()) {
    written << (node.is_table() ? "a table" : "a list of tables");
  } else {
    written << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
  }
  std::string shown = written.str();
  if (shown.size() > 80 || shown.find('\n') != std::string::npos) {
    shown = node.is_array() ? "a long list" : "a long text";
  }
  throw SettingError(key_, fmt::format("is {}; it must be {}", shown, wanted));
}

struct TomlFile::Document {
  toml::table root;
  std::string source;
};

TomlFile::TomlFile(std::string_view text, std::string source)
    : document_(std::make_unique<Document>()) {
  document_->root = parse_toml(text, source);
  document_->source = std::move(source);
}

TomlFile::~TomlFile() = default;

void TomlFile::change(const std::string& assignment) { apply_change(document_->root, assignment); }

TomlValue TomlFile::root() const { return {static_cast<const toml::node*>(&document_->root), ""}; }

void TomlFile::blame(const SettingError& error) const {
  throw InputError(locate(document_->root, error.key(), document_->source) + ": " + error.what());
}

std::string toml_quoted(std::string_view text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value(std::string(text)),
                                 toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

/// One that contains the word, or is contained in it, counts as two edits away at most.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known) {
  word = word.substr(0, 100);
  return *std::ranges::min_element(known, {}, [&](std::string_view other) {
    const std::size_t distance = edit_distance(word, other);
    const bool nested =
        std::min(word.size(), other.size()) > 2 &&
        (other.find(word) != std::string_view::npos || word.find(other) != std::string_view::npos);
    return std::pair(nested ? std::min<std::size_t>(distance, 2) : distance, distance);
  });
}

}  // namespace vortica
