// [soln-plugin-writer]: solution files, from the start to the end.
#include "plugins/file_series.hpp"
#include "plugins/plugins.hpp"

namespace squall {
namespace {

class Writer final : public Observer {
 public:
  Writer(const Section& section, const Simulation& simulation)
      : files_(section, simulation, simulation.settings().time.start, 0) {
    simulation.job().world().together([&] {
      if (section.boolean("write-gradients", "false")) section.refuse("write-gradients");
      if (files_.region().is_whole) return;
      subset_ = std::make_shared<Snapshot>(simulation.job().device(), simulation.discretisation(),
                                           simulation.settings().precision, files_.region().own);
    });
  }

  double next_time() const override { return files_.schedule().next_time(); }
  void begin(const Simulation& /*simulation*/) override { files_.begin(); }

  void observe(Simulation& simulation) override {
    if (!is_due(simulation)) return;
    files_.write(simulation, [&] {
      if (!subset_) return restart_contents(simulation);
      subset_->read(simulation.stepper().solution());
      return solution_contents(simulation.settings(), subset_);
    });
  }

  bool will_save(const Simulation& simulation) const override {
    return !subset_ && is_due(simulation);
  }
  void finish(Simulation& /*simulation*/) override { files_.finish(); }
  std::optional<std::filesystem::path> file_name(double time) const override {
    return files_.schedule().name(time);
  }

 private:
  bool is_due(const Simulation& simulation) const {
    return !simulation.is_at_restart() &&
           (files_.schedule().is_due(simulation.time()) || simulation.at_end());
  }

  std::shared_ptr<Snapshot> subset_;
  FileSeries files_;
};

}  // namespace

std::unique_ptr<Observer> make_writer(const Section& section, Simulation& simulation) {
  return std::make_unique<Writer>(section, simulation);
}

}  // namespace squall
