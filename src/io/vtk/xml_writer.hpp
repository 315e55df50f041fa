// Writes XML, with its text escaped.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tinyxml2 {
class XMLPrinter;
}

namespace squall {

// Converts any bytes to text that XML can hold: UTF-8, with blanks for control characters.
std::string xml_text(std::string_view bytes);

// Attribute values and contents go through xml_text.
class XmlWriter {
 public:
  using Attributes = std::vector<std::pair<const char*, std::string>>;

  explicit XmlWriter(std::FILE* file);
  ~XmlWriter();

  void open(const char* name, const Attributes& attributes = {});
  void markup(const char* text);  // The text is the program's own, and may hold newlines.
  void close();

  // Writes a whole element.
  void add(const char* name, const Attributes& attributes, const std::string& content = "");

 private:
  std::unique_ptr<tinyxml2::XMLPrinter> printer_;
};

}  // namespace squall
