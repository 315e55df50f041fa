// Writes XML, with its text escaped.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace tinyxml2 {
class XMLPrinter;
}

namespace squall {

class XmlWriter {
 public:
  using Attributes = std::vector<std::pair<const char*, std::string>>;

  explicit XmlWriter(std::FILE* file);
  ~XmlWriter();

  void open(const char* name, const Attributes& attributes = {});
  void text(const std::string& text);
  void close();

  // A whole element.
  void add(const char* name, const Attributes& attributes, const std::string& content = "");

 private:
  std::unique_ptr<tinyxml2::XMLPrinter> printer_;
};

}  // namespace squall
