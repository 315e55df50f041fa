// Tables as HDF5 datasets, in PyFR's forms. The file is open only while rows are added.
#include <fmt/ranges.h>

#include "io/hdf5_writer.hpp"
#include "io/table.hpp"

namespace squall {
namespace {

// Without points: D is [time][t, then the columns]. With them: D is [time][point][column], and has
// the scales D_t and D_p.
class Hdf5Table final : public Table {
 public:
  Hdf5Table(std::filesystem::path path, std::string dataset, TableLayout layout)
      : path_(std::move(path)), dataset_(std::move(dataset)), layout_(std::move(layout)) {
    if (!std::filesystem::exists(path_)) return;
    const Hdf5Reader file(path_);
    if (!file.has(dataset_)) return;
    const Extents old = file.extents(dataset_);
    if (old.empty() || Extents(old.begin() + 1, old.end()) != row() ||
        (has_points() &&
         file.read_all<double>(dataset_ + "_p", {Hdf5Type::float64}) != coordinates())) {
      throw bad_input("{} already has a dataset {} of other columns or points; name another",
                      path_.string(), dataset_);
    }
  }

  void begin(std::optional<double> last_time) override {
    Hdf5Writer file = open();
    if (!file.has(dataset_)) create(file);
    if (last_time) cut_after(file, *last_time);
    file.close();
  }

  void append(std::span<const double> times, std::span<const double> values) override {
    Hdf5Writer file = open();
    std::vector<double> rows;
    if (has_points()) {
      file.append_rows(dataset_ + "_t", times.size(), times.data());
    } else {
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (i % layout_.columns.size() == 0) rows.push_back(times[i / layout_.columns.size()]);
        rows.push_back(values[i]);
      }
    }
    file.append_rows(dataset_, times.size(), has_points() ? values.data() : rows.data());
    file.close();
  }

 private:
  bool has_points() const { return !layout_.points.empty(); }
  Hdf5Writer open() const { return {path_, path_.string(), Hdf5Writer::Mode::extend}; }

  Extents row() const {
    const std::size_t columns = layout_.columns.size();
    return has_points() ? Extents{layout_.points.size(), columns} : Extents{1 + columns};
  }

  void cut_after(Hdf5Writer& file, double time) const {
    const std::string with_times = has_points() ? dataset_ + "_t" : dataset_;
    const std::size_t stride = has_points() ? 1 : row().front();
    const auto values = file.read_all<double>(with_times, {Hdf5Type::float64});
    std::size_t rows = values.size() / stride;
    while (rows > 0 && values[(rows - 1) * stride] > time) --rows;
    if (rows < values.size() / stride) note_cut(path_, values.size() / stride - rows);
    file.resize_series(with_times, rows);
    file.resize_series(dataset_, rows);
  }

  std::vector<double> coordinates() const {
    std::vector<double> values;
    for (const auto& [x, y] : layout_.points) values.insert(values.end(), {x, y});
    return values;
  }

  void create(Hdf5Writer& file) const {
    const std::string names = fmt::to_string(fmt::join(layout_.columns, ","));
    file.create_series(dataset_, row());
    if (!has_points()) return file.label_dimension(dataset_, 1, "t," + names);

    file.create_series(dataset_ + "_t", {});
    file.write_array(dataset_ + "_p", {Hdf5Type::float64}, {layout_.points.size(), 2},
                     layout_.points.data());
    file.attach_scale(dataset_, 0, dataset_ + "_t", "t");
    file.attach_scale(dataset_, 1, dataset_ + "_p", "pts");
    file.label_dimension(dataset_, 2, names);
  }

  std::filesystem::path path_;
  std::string dataset_;
  TableLayout layout_;
};

}  // namespace

std::unique_ptr<Table> make_hdf5_table(const std::filesystem::path& path, std::string dataset,
                                       TableLayout layout) {
  return std::make_unique<Hdf5Table>(path, std::move(dataset), std::move(layout));
}

}  // namespace squall
