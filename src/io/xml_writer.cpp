#include "io/xml_writer.hpp"

#include <tinyxml2.h>

namespace squall {

XmlWriter::XmlWriter(std::FILE* file) : printer_(std::make_unique<tinyxml2::XMLPrinter>(file)) {
  printer_->PushHeader(false, true);
}

XmlWriter::~XmlWriter() = default;

void XmlWriter::open(const char* name, const Attributes& attributes) {
  printer_->OpenElement(name);
  for (const auto& [key, value] : attributes) printer_->PushAttribute(key, value.c_str());
}

void XmlWriter::text(const std::string& text) {
  printer_->PushText(text.c_str());
}

void XmlWriter::close() {
  printer_->CloseElement();
}

void XmlWriter::add(const char* name, const Attributes& attributes, const std::string& content) {
  open(name, attributes);
  if (!content.empty()) text(content);
  close();
}

}  // namespace squall
