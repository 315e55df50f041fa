// Tables as HDF5 datasets, in PyFR's forms. The file is open only while rows are added.
#include <fmt/ranges.h>

#include "base/errors.hpp"
#include "io/hdf5.hpp"
#include "io/table.hpp"

namespace squall {
namespace {

// Without points: D is [time][t, then the columns]. With them: D is [time][point][column], and has
// the scales D_t and D_p.
class Hdf5Table final : public Table {
 public:
  Hdf5Table(std::filesystem::path path, std::string dataset, TableLayout layout)
      : path_(std::move(path)), dataset_(std::move(dataset)), layout_(std::move(layout)) {
    const std::size_t columns = layout_.columns.size();
    const Hdf5File::Extents row =
        has_points() ? std::vector{layout_.points.size(), columns} : std::vector{1 + columns};
    Hdf5File file = open();
    if (const auto old = file.extents(dataset_); !old) {
      create(file, row);
    } else if (old->empty() || !std::equal(row.begin(), row.end(), old->begin() + 1, old->end()) ||
               file.read_reals(dataset_ + "_p") != coordinates()) {
      throw bad_input("{} already has a dataset {} of other columns or points; name another",
                      path_.string(), dataset_);
    }
    file.close();
  }

  void append(std::span<const double> times, std::span<const double> values) override {
    Hdf5File file = open();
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
  Hdf5File open() const { return {path_, path_.string(), Hdf5File::Mode::extend}; }

  std::vector<double> coordinates() const {
    std::vector<double> values;
    for (const auto& [x, y] : layout_.points) values.insert(values.end(), {x, y});
    return values;
  }

  void create(Hdf5File& file, const Hdf5File::Extents& row) const {
    const std::string names = fmt::to_string(fmt::join(layout_.columns, ","));
    file.create_series(dataset_, row);
    if (!has_points()) return file.label_dimension(dataset_, 1, "t," + names);

    file.create_series(dataset_ + "_t", {});
    file.create_array(dataset_ + "_p", Hdf5Type::float64, {layout_.points.size(), 2});
    file.write_rows(dataset_ + "_p", 0, layout_.points.size(), coordinates().data());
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
