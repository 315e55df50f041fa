// [soln-plugin-writer]: solution files, from the start to the end.
#include "plugins/file_series.hpp"
#include "plugins/plugins.hpp"

namespace squall {
namespace {

class Writer final : public Observer {
 public:
  Writer(const Section& section, const Simulation& simulation)
      : files_(section, simulation, simulation.time(), 0) {
    simulation.job().world().together([&] {
      if (section.boolean("write-gradients", "false")) section.refuse("write-gradients");
      if (files_.region().is_whole) return;
      subset_ = std::make_shared<Snapshot>(simulation.job().device(), simulation.discretisation(),
                                           simulation.settings().precision, files_.region().own);
    });
  }

  double next_time() const override { return files_.schedule().next_time(); }

  void observe(Simulation& simulation) override {
    if (!files_.schedule().is_due(simulation.time()) && !simulation.at_end()) return;
    files_.write(simulation, [&] {
      std::shared_ptr<const Snapshot> snapshot = subset_;
      simulation.job().world().together([&] {
        if (subset_) return subset_->read(simulation.stepper().solution());
        snapshot = simulation.snapshot();
      });
      return FileContents{"soln",
                          conserved_names,
                          simulation.settings().precision,
                          {{snapshot->rows(Shape::quad), snapshot->rows(Shape::tri)}},
                          snapshot};
    });
  }

  void finish(Simulation& /*simulation*/) override { files_.finish(); }

 private:
  std::shared_ptr<Snapshot> subset_;
  FileSeries files_;
};

}  // namespace

std::unique_ptr<Observer> make_writer(const Section& section, Simulation& simulation) {
  return std::make_unique<Writer>(section, simulation);
}

}  // namespace squall
