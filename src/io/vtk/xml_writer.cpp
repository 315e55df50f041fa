#include "io/vtk/xml_writer.hpp"

#include <tinyxml2.h>

#include <algorithm>

#include "base/encoding.hpp"

namespace squall {

std::string xml_text(std::string_view bytes) {
  std::string text = as_utf8(bytes);
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' '; }, ' ');
  for (const std::string_view non_character : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (std::size_t at = 0; (at = text.find(non_character, at)) != std::string::npos;)
      text.replace(at, non_character.size(), "\xEF\xBF\xBD");  // U+FFFD, the replacement character
  }
  return text;
}

XmlWriter::XmlWriter(std::FILE* file) : printer_(std::make_unique<tinyxml2::XMLPrinter>(file)) {
  printer_->PushHeader(false, true);
}

XmlWriter::~XmlWriter() = default;

void XmlWriter::open(const char* name, const Attributes& attributes) {
  printer_->OpenElement(name);
  for (const auto& [key, value] : attributes) printer_->PushAttribute(key, xml_text(value).c_str());
}

void XmlWriter::markup(const char* text) {
  printer_->PushText(text);
}

void XmlWriter::close() {
  printer_->CloseElement();
}

void XmlWriter::add(const char* name, const Attributes& attributes, const std::string& content) {
  open(name, attributes);
  if (!content.empty()) printer_->PushText(xml_text(content).c_str());
  close();
}

}  // namespace squall
