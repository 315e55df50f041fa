// [soln-plugin-writer]: solution files, from the start to the end.
#include "plugins/plugins.hpp"
#include "plugins/support/file_series.hpp"
#include "plugins/support/point_values.hpp"

namespace squall {
namespace {

class Writer final : public Observer {
 public:
  Writer(const Section& section, SimulationView& simulation)
      : files_(section, simulation, FileKind::solution, simulation.settings().time.start) {
    simulation.job().world().collective_try([&] {
      const auto make_copy = [&] {
        return std::make_shared<HostSolution>(simulation.job().device(),
                                              simulation.discretisation(),
                                              simulation.settings().precision, files_.region().own);
      };
      if (!files_.region().is_whole) subset_ = make_copy();
      if (!section.boolean("write-gradients", "false")) return;
      require_gradients(simulation, section, "write-gradients");
      gradient_.resize(simulation.settings().dimensions);
      std::ranges::generate(gradient_, make_copy);
    });
  }

  double next_time() const override { return files_.schedule().next_time(); }
  void claim(Outputs& outputs) override { files_.claim(outputs); }

  // A run cannot restart from a region, so its file holds no restart data.
  void observe(SimulationView& simulation) override {
    if (!subset_ || !is_due(simulation)) return;
    write(simulation, [&] {
      subset_->read(simulation.flow().solution());
      return solution_contents(simulation.settings(), subset_);
    });
  }

  bool will_save(const SimulationView& simulation) const override {
    return !subset_ && is_due(simulation);
  }
  void save(SimulationView& simulation, RestartData&& kept) override {
    write(simulation, [&] { return restart_contents(simulation, std::move(kept)); });
  }
  bool has_saved(const SimulationView& simulation) const override {
    return !subset_ && files_.has_file_of(simulation.step_count());
  }

  void finish(SimulationView& /*simulation*/) override { files_.finish(); }
  bool writes_solutions() const override { return true; }
  std::filesystem::path solution_name(double time) const override {
    return files_.schedule().name(time);
  }

 private:
  bool is_due(const SimulationView& simulation) const {
    return !simulation.is_at_restart() &&
           (files_.schedule().is_due(simulation.time()) || simulation.at_end());
  }

  void write(SimulationView& simulation, const std::function<FileContents()>& make) {
    files_.write(simulation, [&] {
      FileContents contents = make();
      if (!gradient_.empty()) add_gradients(contents, simulation);
      return contents;
    });
  }

  void add_gradients(FileContents& contents, SimulationView& simulation) const {
    const GradientViews views = simulation.flow().gradient();
    for (std::size_t axis = 0; axis < views.size(); ++axis) gradient_[axis]->read(views[axis]);
    const std::size_t variables = simulation.discretisation().variables();
    const auto rows = std::make_shared<PerShape<std::vector<std::byte>>>();
    for (const Shape shape : all_shapes) {
      const std::size_t bytes = point_count(shape, simulation.settings().order) *
                                std::size_t(value_bytes(contents.precision));
      std::vector<std::byte>& joined = (*rows)[shape];
      const auto append = [&](const std::byte* fields, std::size_t first, std::size_t count) {
        joined.insert(joined.end(), fields + first * bytes, fields + (first + count) * bytes);
      };
      for (std::size_t field = 0; field < variables * files_.region().own[shape].size(); ++field) {
        if (field % variables == 0) append(contents.rows[shape], field, variables);
        for (const auto& derivative : gradient_) append(derivative->rows(shape), field, 1);
      }
      contents.rows[shape] = joined.data();
    }
    contents.fields = with_gradients(simulation.settings().dimensions, contents.fields);
    contents.owner = rows;
  }

  std::shared_ptr<HostSolution> subset_;
  std::vector<std::shared_ptr<HostSolution>> gradient_;  // [axis]
  FileSeries files_;
};

}  // namespace

std::unique_ptr<Observer> make_writer(const Section& section, SimulationView& simulation) {
  return std::make_unique<Writer>(section, simulation);
}

}  // namespace squall
