// [soln-plugin-tavg]: averages in time, by the trapezoid rule.
#include "base/log.hpp"
#include "base/text.hpp"
#include "kernels/analysis/terms.hpp"
#include "plugins/plugins.hpp"
#include "plugins/support/average_fields.hpp"
#include "plugins/support/expression_field.hpp"
#include "plugins/support/file_series.hpp"
#include "plugins/support/open_window.hpp"

namespace squall {
namespace {

// Returns the solution points of the region, in file order.
ExpressionField::Points region_points(const Discretisation& discretisation, const Region& region) {
  ExpressionField::Points points;
  for (const Shape shape : discretisation.shapes()) {
    for (const int element : region.own[shape]) {
      const ElementNodes nodes = discretisation.part().blocks[shape].nodes_of(element);
      for (int point = 0; point < discretisation.reference(shape).point_count(); ++point) {
        points.probe.add_point(shape, element, ProbePlan::at_solution_point(point));
        points.positions.push_back(discretisation.geometry(shape).position(nodes, point));
      }
    }
  }
  return points;
}

// Calls visit(shape, i) for each shape's [element][field][point], where i is the value's index in
// [field][point of the region].
template <class Visit>
void each_in_file_order(const Discretisation& discretisation, const Region& region, Index fields,
                        const Visit& visit) {
  Index all_points = 0;
  for (const Shape shape : all_shapes)
    all_points += std::ssize(region.own[shape]) * point_count(shape, discretisation.order());
  Index first = 0;
  for (const Shape shape : all_shapes) {
    const int points = point_count(shape, discretisation.order());
    for (std::size_t row = 0; row < region.own[shape].size(); ++row, first += points) {
      for (Index i = 0; i < fields * points; ++i)
        visit(shape, i / points * all_points + first + i % points);
    }
  }
}

template <class T>
void fill_rows(FileContents& contents, const Discretisation& discretisation, const Region& region,
               const std::vector<double>& values) {
  const auto rows = std::make_shared<PerShape<std::vector<T>>>();
  each_in_file_order(
      discretisation, region, std::ssize(contents.fields),
      [&](Shape shape, Index i) { (*rows)[shape].push_back(static_cast<T>(values[i])); });
  for (const Shape shape : all_shapes)
    contents.rows[shape] = std::as_bytes(std::span((*rows)[shape])).data();
  contents.owner = rows;
}

class TimeAverage final : public Observer {
 public:
  TimeAverage(const Section& section, SimulationView& simulation, std::unique_ptr<FileSeries> files,
              double start)
      : name_(section.name()),
        interval_(section.count("nsteps")),
        start_(start),
        is_windowed_(section.word("mode", {"windowed", "continuous"}, {}, "windowed") ==
                     "windowed"),
        precision_(section.choice("precision", precisions, "single")),
        fields_(section),
        files_(std::move(files)),
        field_(simulation, section, fields_.averaged(),
               region_points(simulation.discretisation(), files_->region())),
        size_(std::ssize(fields_.averaged()) * field_.size()),
        accumulate_(simulation.job().device()),
        task_(simulation.attach(
            interval_,
            [this, &simulation](const Moment& moment) { add_sample(simulation, moment); },
            [this](Index /*step_count*/, double time) { last_time_ = time; })) {
    for (Buffer<double>* buffer : {&earlier_, &later_, &origins_, &sums_, &square_sums_})
      *buffer = Buffer<double>(simulation.job().device(), size_);
    if (const auto window = find_open_window(section, simulation, fields_.averaged(), start))
      resume(*window, section, simulation);
  }

  void claim(Outputs& outputs) override { files_->claim(outputs); }

  double next_time() const override {
    return window_start_ ? files_->schedule().next_time() : start_;
  }
  Index step_interval() const override {
    return task_ != nullptr ? Observer::step_interval() : interval_;
  }

  void observe(SimulationView& simulation) override {
    const double time = simulation.time();
    if (time < start_ - simulation.settings().time.tolerance(time)) return;
    const bool is_due = files_->schedule().is_due(time) || is_last_chance(simulation);
    const bool is_sampled =
        !window_start_ || is_due || (task_ == nullptr && simulation.step_count() % interval_ == 0);
    if (is_sampled) sample_now(simulation);
    if (is_due) {
      files_->write(simulation, [&] {
        FileContents file = contents(simulation);
        if (is_windowed_ && files_->schedule().is_due(time)) window_start_ = time;
        return file;
      });
    }
    if (task_ == nullptr || (task_->is_on() && !is_sampled)) return;
    simulation.synchronize();
    task_->resume(simulation.step_count(), {{last_time_, 0}, next_row() - 1});
  }

  void finish(SimulationView& /*simulation*/) override { files_->finish(); }

  void keep(const SimulationView& simulation, RestartData& data) const override {
    if (!window_start_) return;
    data.stats.push_back(describe_window(name_, *window_start_, last_time_));
    if (*window_start_ == simulation.time()) return;  // The solution gives the only sample.
    for (const auto& [name, buffer] : moments()) {
      ElementArray& array =
          data.by_element.emplace_back(empty_array(simulation.discretisation(), name));
      const std::vector<double> values = buffer->download(size_);
      each_in_file_order(simulation.discretisation(), files_->region(),
                         std::ssize(fields_.averaged()),
                         [&](Shape shape, Index i) { array.values[shape].push_back(values[i]); });
    }
  }

 private:
  // All that matters of a sample's row is whether it is the first of its window.
  Index next_row() const { return last_time_ == window_start_ ? 0 : 1; }

  void sample_now(SimulationView& simulation) {
    const double time = simulation.time();
    if (!window_start_) {
      field_.evaluate(simulation, {nullptr, time}, {earlier_.data()});
      window_start_ = time;
    } else if (time != last_time_) {
      add_sample(simulation, {nullptr, {{time, time - last_time_}, next_row()}});
    }
    last_time_ = time;
  }

  void add_sample(SimulationView& simulation, const Moment& moment) const {
    field_.evaluate(simulation, moment.instant(), {later_.data()});
    accumulate_({earlier_.data(), later_.data(), moment, origins_.data(), sums_.data(),
                 square_sums_.data()},
                size_);
  }

  // A run that ends within its first window would otherwise give no average at all.
  bool is_last_chance(const SimulationView& simulation) const {
    return simulation.at_end() && !simulation.is_at_restart() && window_start_ &&
           files_->schedule().is_at_first();
  }

  std::vector<Named<const Buffer<double>*>> moments() const {
    return {{"sample", &earlier_},
            {"origin", &origins_},
            {"sum", &sums_},
            {"square-sum", &square_sums_}};
  }

  ElementArray empty_array(const Discretisation& discretisation, const std::string& name) const {
    ElementArray array{fmt::format("{}-{}", name_, name), {}, {}, &files_->region().rows};
    for (const Shape shape : all_shapes)
      array.widths[shape] = fields_.averaged().size() * point_count(shape, discretisation.order());
    return array;
  }

  void resume(const OpenWindow& window, const Section& section, const SimulationView& simulation) {
    const Discretisation& discretisation = simulation.discretisation();
    const Index averages = std::ssize(window.stored_indices);
    for (const auto& [name, buffer] : moments()) {
      ElementArray array = empty_array(discretisation, name);
      if (!simulation.restart().value().read_fields(array, window.stored_averages,
                                                    files_->region().rows, discretisation))
        throw cannot_go_on(section, "", "the elements are not the same", simulation.time());
      std::vector<double> values(size_);
      PerShape<Index> next{};
      each_in_file_order(discretisation, files_->region(), averages, [&](Shape shape, Index i) {
        const Index points = point_count(shape, discretisation.order());
        const Index at = next[shape]++;
        const std::size_t row = at / points / averages * array.widths[shape];
        values[i] =
            array.values[shape][row + window.stored_indices[at / points % averages] * points +
                                at % points];
      });
      buffer->upload(values);
    }
    window_start_ = window.start;
    last_time_ = window.last_sample;
  }

  FileContents contents(const SimulationView& simulation) const {
    std::vector<double> means = origins_.download(size_);
    std::vector<double> deviations = square_sums_.download(size_);
    const std::vector<double> sums = sums_.download(size_);
    const double span = last_time_ - *window_start_;
    for (Index i = 0; i < size_; ++i) {
      const double shift = sums[i] / span;
      means[i] += shift;
      deviations[i] = std::sqrt(std::abs(deviations[i] / span - shift * shift));
    }
    const std::vector<double> values = fields_.evaluate(means, deviations);

    FileContents contents{"tavg", fields_.names(), precision_, {}};
    (precision_ == Precision::single
         ? fill_rows<float>
         : fill_rows<double>)(contents, simulation.discretisation(), files_->region(), values);
    contents.extras.stats = {summary(simulation, std::span(values).last(values.size() / 2))};
    return contents;
  }

  IniSection summary(const SimulationView& simulation, std::span<const double> deviations) const {
    const std::vector<std::string> names = fields_.deviation_names();
    std::vector<ReproducibleSum> own(names.size());
    for (Index i = 0; i < std::ssize(deviations); ++i) own[i / field_.size()].add(deviations[i]);
    const std::vector<ReproducibleSum> totals = over_ranks(simulation.job().world(), own);
    double points = 0;
    for (const Shape shape : simulation.discretisation().shapes()) {
      points += static_cast<double>(files_->region().rows[shape].count) *
                simulation.discretisation().reference(shape).point_count();
    }

    IniSection section{"tavg",
                       {{"cfg-section", name_},
                        {"range", fmt::format("[({}, {})]", format_real(*window_start_),
                                              format_real(last_time_))}}};
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!std::isfinite(totals[i].max_abs)) {
        log::warning(fmt::format("[{}]: {} is not finite at t = {:.9g}; check its expression",
                                 excerpt(name_), excerpt(fields_.names()[i]), last_time_));
      }
      section.entries.push_back({"max-" + names[i], format_real(totals[i].max_abs)});
      section.entries.push_back({"avg-" + names[i], format_real(totals[i].sum() / points)});
    }
    return section;
  }

  std::string name_;
  Index interval_;
  double start_;
  bool is_windowed_;
  Precision precision_;
  AverageFields fields_;
  std::unique_ptr<FileSeries> files_;
  ExpressionField field_;
  Index size_;
  Pointwise<AccumulateMoments> accumulate_;
  StepTask* task_;          // If there is a task, the steps take the regular samples by themselves.
  Buffer<double> earlier_;  // All five buffers are [average][point].
  Buffer<double> later_;
  Buffer<double> origins_;
  Buffer<double> sums_;
  Buffer<double> square_sums_;
  std::optional<double> window_start_;
  double last_time_ = 0;
};

}  // namespace

std::unique_ptr<Observer> make_tavg(const Section& section, SimulationView& simulation) {
  double start = 0;
  simulation.job().world().collective_try(
      [&] { start = std::max(section.real("tstart", "0.0"), simulation.settings().time.start); });
  auto files = std::make_unique<FileSeries>(section, simulation, FileKind::averages, start);
  if (start >= simulation.settings().time.end)
    log::warning(section.error("tstart", "the run ends before averaging begins").what());
  return make_collectively<TimeAverage>(section, simulation, std::move(files), start);
}

}  // namespace squall
