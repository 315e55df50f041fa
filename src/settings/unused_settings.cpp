#include "settings/unused_settings.hpp"

#include "base/log.hpp"
#include "base/text.hpp"
#include "settings/setting_names.hpp"
#include "settings/vocabulary.hpp"

namespace squall {
namespace {

class UnusedSettings {
 public:
  void add(const Section& section) {
    const std::string& name = section.name();
    const KeyGroup* whole = find_group(name, "*");
    if (name == "constants" || name == "DEFAULT") return;
    if (whole != nullptr) {
      if (whole->kind == KeyGroup::Kind::foreign) foreign_.push_back(fmt::format("[{}]", name));
    } else if (name.starts_with("soln-bcs-") && !section.was_consulted()) {
      warn(section, "", "is not used, as the mesh has no such boundary");
    } else if (section.was_consulted() || is_known_section(name)) {
      add_keys(section);
    } else {
      warn(section, "", "is not used, as Squall has no such section");
    }
  }

  void print_note(const std::string& file) {
    if (foreign_.empty()) return;
    if (foreign_.size() > max_named) {
      foreign_.resize(max_named);
      foreign_.emplace_back("and more");
    }
    log::info(fmt::format(
        "note: {}: passed over, as they are for PyFR's own back ends or its other releases: {}",
        file, listed(foreign_)));
  }

 private:
  static constexpr std::size_t max_named = 20;

  void add_keys(const Section& section) {
    for (const std::string& key : section.unread_keys()) {
      const KeyGroup* group = find_group(section.name(), key);
      if (group == nullptr) {
        warn(section, key, "is not used, as Squall has no such key");
      } else if (group->kind == KeyGroup::Kind::own && !group->remark.empty()) {
        warn(section, key, "is not used without " + group->remark);
      } else if (group->kind == KeyGroup::Kind::foreign) {
        foreign_.push_back(fmt::format("[{}] {}", section.name(), key));
      }
    }
  }

  void warn(const Section& section, const std::string& key, const std::string& problem) {
    if (++warnings_ <= max_named) log::warning(section.error(key, problem).what());
  }

  std::vector<std::string> foreign_;
  std::size_t warnings_ = 0;
};

}  // namespace

void report_unused_settings(Config& config, const Communicator& world) {
  world.collective_try([&] { check_unused_constants(config); });
  UnusedSettings unused;
  for (const std::string& name : config.sections_starting("")) unused.add(config.section(name));
  unused.print_note(config.file());
}

}  // namespace squall
