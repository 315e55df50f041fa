// [soln-plugin-dtstats]: a row for each attempt at a step.
#include "io/name_pattern.hpp"
#include "io/table.hpp"
#include "plugins/plugins.hpp"

namespace squall {
namespace {

class StepLog final : public Observer {
 public:
  StepLog(const Section& section, Simulation& simulation)
      : flush_rows_(section.has("flushsteps") ? section.count("flushsteps")
                                              : steps_between_pauses(simulation)) {
    const std::string name = section.text("file");
    if (name.empty()) throw section.error("file", "is empty");
    const bool with_header = section.boolean("header", "true");
    if (simulation.job().world().is_root()) {
      file_.emplace(name, std::vector<std::string>{"n", "t", "dt", "action", "error"}, with_header);
    }
    simulation.listen([this](const Attempt& attempt) { add(attempt); });
  }

  void observe(Simulation& simulation) override {
    if (rows_ - written_ >= flush_rows_) finish(simulation);
  }

  void finish(Simulation& simulation) override {
    written_ = rows_;
    simulation.job().world().together([&] {
      if (file_) file_->append(std::exchange(lines_, {}));
    });
  }

 private:
  void add(const Attempt& attempt) {
    if (file_) {
      lines_ += fmt::format("{},{},{},{},{}\n", rows_, format_real(attempt.time),
                            format_real(attempt.step), attempt.is_accepted ? "accept" : "reject",
                            attempt.error ? format_real(*attempt.error) : "None");
    }
    ++rows_;
  }

  Index flush_rows_;
  Index rows_ = 0;
  Index written_ = 0;
  std::string lines_;
  std::optional<CsvFile> file_;  // on the root
};

}  // namespace

std::unique_ptr<Observer> make_dtstats(const Section& section, Simulation& simulation) {
  return make_together<StepLog>(section, simulation);
}

}  // namespace squall
