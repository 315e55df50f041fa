// inih splits keys from values. It cuts lines at 200 characters and section names at 49, and has
// its own rules for comments and indentation. So it is fed only the head of each cleaned entry, and
// this file keeps the parts that it would cut.
#include "config/ini.hpp"

#include <ini.h>

#include <algorithm>
#include <regex>
#include <set>

#include "base/encoding.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

constexpr std::size_t max_head_bytes = 190;

// A statement is a heading, or an entry with its continuation lines.
struct Statement {
  std::string text;
  int line;
};

// Replaces the no-break spaces that text pasted from a web page has.
std::string with_plain_blanks(std::string_view text) {
  constexpr std::string_view no_break = "\xC2\xA0";
  std::string plain;
  for (std::size_t at = text.find(no_break); at != std::string_view::npos;
       at = text.find(no_break)) {
    (plain += text.substr(0, at)) += ' ';
    text.remove_prefix(at + no_break.size());
  }
  return plain += text;
}

std::string_view without_comment(std::string_view line) {
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool after_space = i == 0 || white_space.find(line[i - 1]) != std::string_view::npos;
    if ((line[i] == '#' || line[i] == ';') && after_space) return line.substr(0, i);
  }
  return line;
}

// Says whether an indented line is a heading or an entry with a stray blank, rather than a
// continuation of `before`. The words of a continued command may look like NAME=value.
bool stands_alone(std::string_view line, std::string_view before) {
  static const std::regex heading(R"(\[[A-Za-z][^,'"\]]*\])");
  static const std::regex spaced_entry(R"([A-Za-z_][\w-]*(\s+[=:]|[=:](\s|$)))");
  static const std::regex tight_entry(R"([A-Za-z_][\w-]*[=:])");
  static const std::regex one_word_entry(R"([^=:]*[=:]\s*[^\s\\]+)");
  const auto begins_as = [head = line.substr(0, max_head_bytes)](const std::regex& pattern) {
    return std::regex_search(head.begin(), head.end(), pattern,
                             std::regex_constants::match_continuous);
  };
  const auto is = [](std::string_view text, const std::regex& pattern) {
    return text.size() <= max_head_bytes && std::regex_match(text.begin(), text.end(), pattern);
  };
  return is(line, heading) || begins_as(spaced_entry) ||
         (begins_as(tight_entry) && is(before, one_word_entry));
}

std::vector<Statement> split_statements(std::string_view text, IniOrigin origin) {
  std::vector<Statement> statements;
  std::size_t key_indent = std::string_view::npos;
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = without_comment(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));

    const std::string_view content = trim(line);
    if (content.empty()) continue;
    const std::size_t indent = line.find_first_not_of(white_space);
    if (indent > key_indent &&
        (origin == IniOrigin::stored || !stands_alone(content, statements.back().text))) {
      (statements.back().text += '\n') += content;
    } else {
      statements.push_back({std::string(content), number});
      key_indent = content.starts_with('[') ? std::string_view::npos : indent;
    }
  }
  return statements;
}

IniEntry parse_entry(const Statement& statement, const std::string& file) {
  const std::string head(trim(std::string_view(statement.text).substr(0, max_head_bytes)));

  IniEntry entry{.key = {}, .value = {}, .line = statement.line};
  const auto keep = [](void* user, const char* /*section*/, const char* key, const char* value) {
    static_cast<IniEntry*>(user)->key = key;
    static_cast<IniEntry*>(user)->value = value;
    return 1;
  };
  const std::string first_line = head.substr(0, head.find('\n'));
  if (ini_parse_string(first_line.c_str(), keep, &entry) != 0 || entry.key.empty()) {
    throw bad_input("{}:{}: expected 'key = value' or '[section]', not '{}'", file, statement.line,
                    excerpt(first_line));
  }
  entry.value = trim(entry.value + statement.text.substr(first_line.size()));
  return entry;
}

// Returns a section with one entry. The name of a section may hold a dot, as a boundary's can.
IniSection parse_setting(const std::string& setting, int line, const std::string& source) {
  const std::string plain = with_plain_blanks(setting);
  const std::size_t equals = plain.find('=');
  const std::size_t dot = plain.rfind('.', equals);
  if (equals != std::string::npos && dot != std::string::npos &&
      plain.find_first_of("\r\n") == std::string::npos) {
    const std::string_view text = plain;
    const std::string section(trim(text.substr(0, dot)));
    const std::string key = as_utf8(trim(text.substr(dot + 1, equals - dot - 1)));
    const std::string value(trim(text.substr(equals + 1)));
    // The solution stores the setting as a line of an .ini file, which must read back the same.
    const std::string stored = fmt::format("[{}] {} = {}", section, key, value);
    if (without_comment(stored) == stored && !section.empty() && !key.empty() &&
        key.size() < max_head_bytes - 2 &&
        (section + key).find_first_of("[]") == std::string::npos &&
        key.find(':') == std::string::npos)
      return {section, {{key, value, line}}, line};
  }
  throw bad_input("{}: expected section.key=value on one line, without a comment, not '{}'", source,
                  excerpt(setting));
}

}  // namespace

void override_ini(Ini& ini, const std::vector<std::string>& settings, const std::string& source) {
  int line = 0;
  for (const std::string& setting : settings) {
    const IniSection given = parse_setting(setting, --line, source);
    const IniEntry& entry = given.entries.front();
    const auto section = std::find_if(
        ini.begin(), ini.end(), [&](const IniSection& one) { return one.name == given.name; });
    if (section == ini.end()) {
      ini.push_back(given);
      continue;
    }
    std::vector<IniEntry>& entries = section->entries;
    const auto old = std::find_if(entries.begin(), entries.end(),
                                  [&](const IniEntry& one) { return one.key == entry.key; });
    (old == entries.end() ? entries.emplace_back() : *old) = entry;
  }
}

Ini parse_ini(std::string_view text, const std::string& file, IniOrigin origin) {
  if (text.find('\0') != std::string_view::npos) {
    throw bad_input("{}: this is a binary file, not an .ini file", file);
  }
  const std::string plain =
      origin == IniOrigin::typed ? with_plain_blanks(text) : std::string(text);
  Ini ini;
  std::set<std::string> sections;
  std::set<std::string> keys;
  for (const Statement& statement : split_statements(plain, origin)) {
    const std::string& line = statement.text;
    if (line.starts_with('[') && line.ends_with(']')) {
      const std::string name(trim(std::string_view(line).substr(1, line.size() - 2)));
      if (!sections.insert(name).second) {
        throw bad_input("{}:{}: [{}] appears twice; merge the two sections", file, statement.line,
                        excerpt(name));
      }
      ini.push_back({name, {}, statement.line});
      keys.clear();
      continue;
    }
    if (ini.empty()) {
      throw bad_input("{}:{}: expected a [section] heading, not '{}'; is this an .ini file?", file,
                      statement.line, excerpt(line));
    }
    IniEntry entry = parse_entry(statement, file);
    if (origin == IniOrigin::typed) entry.key = as_utf8(entry.key);
    if (!keys.insert(entry.key).second) {
      throw bad_input("{}:{}: [{}] {} is given twice; remove one", file, entry.line,
                      excerpt(ini.back().name), excerpt(entry.key));
    }
    ini.back().entries.push_back(std::move(entry));
  }
  return ini;
}

std::string format_ini(const Ini& ini) {
  std::string text;
  for (const IniSection& section : ini) {
    text += fmt::format("[{}]\n", section.name);
    for (const IniEntry& entry : section.entries) {
      text += entry.key + " = ";
      for (const char c : entry.value) text += c == '\n' ? std::string("\n\t") : std::string(1, c);
      text += '\n';
    }
    text += '\n';
  }
  return text;
}

}  // namespace squall
