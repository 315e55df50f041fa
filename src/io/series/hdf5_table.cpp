// Tables as HDF5 datasets, in PyFR's forms. The file is open only while rows are added.
#include <fmt/ranges.h>

#include "io/hdf5/writer.hpp"
#include "io/series/time_series.hpp"

namespace squall {
namespace {

// Without points, the dataset D is [time][t, then the columns]. With points, D is
// [time][point][column], and has the dimension scales D_t and D_p.
class Hdf5Table final : public Table {
 public:
  Hdf5Table(std::filesystem::path path, std::string dataset, TableLayout layout)
      : path_(std::move(path)), dataset_(std::move(dataset)), layout_(std::move(layout)) {}

  void claim(Outputs& outputs, const std::string& owner) override {
    const std::filesystem::path wanted = path_;
    for (const std::string& name : datasets()) {
      path_ = outputs.claim(wanted, FileKind::hdf5_table, owner,
                            ("/" / std::filesystem::path(name)).lexically_normal());
    }
  }

  // The file's other datasets stay.
  void begin(Outputs& outputs, const std::optional<TableEnd>& end) override {
    const std::optional<EarlierRows> earlier = find_earlier_rows(end);
    if (end && earlier && earlier->kept > 0) last_row_ = end->last_row;
    if (!earlier || (earlier->kept == 0 && earlier->fills_file)) {
      PendingFile pending(outputs.destination(path_));
      Hdf5Writer file(pending.path(), path_.string());
      create(file);
      file.close();
      pending.commit();
    } else if (earlier->datasets.empty()) {
      Hdf5Writer file = open_with_room(layout_.points.size() * sizeof(Point));
      create(file);
      file.close();
    } else if (!earlier->is_all_kept) {
      edit_copy(outputs.destination(path_), [&](Hdf5Writer& file) { cut(file, *earlier); });
    }
  }

  void append(std::span<const double> times, std::span<const double> values) override {
    Hdf5Writer file = open_with_room(times.size_bytes() + values.size_bytes());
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
    last_row_ = mark(times.back(), values);
  }

  const RowMark& last_row() const override { return last_row_; }

 private:
  struct EarlierRows {
    std::vector<std::string> datasets;  // The file has these datasets of the table.
    std::size_t kept = 0;
    bool is_all_kept = false;
    bool fills_file = false;  // If so, a new file saves the room that removed datasets would leave.
  };

  bool has_points() const { return !layout_.points.empty(); }
  std::string with_times() const { return has_points() ? dataset_ + "_t" : dataset_; }

  std::vector<std::string> datasets() const {
    if (!has_points()) return {dataset_};
    return {dataset_, dataset_ + "_t", dataset_ + "_p"};
  }

  // Returns the mark of the last row of the values, which belongs to the last point.
  RowMark mark(double time, std::span<const double> values) const {
    std::vector<double> numbers(values.end() - std::ssize(layout_.columns), values.end());
    numbers.push_back(time);
    return mark_of(std::move(numbers));
  }

  std::string label() const {
    return fmt::format("{}{}", has_points() ? "" : "t,", fmt::join(layout_.columns, ","));
  }

  // The library leaves a file unreadable if it fails halfway, so disk space is reserved first.
  // Besides the values, a write may start a chunk of each dataset and split their index nodes.
  Hdf5Writer open_with_room(std::size_t bytes) const {
    constexpr std::size_t overhead = 128 << 10;
    reserve_room(path_, bytes + bytes / 16 + 2 * value_count(row()) * sizeof(double) + overhead);
    return {path_, path_.string(), Hdf5Writer::Mode::extend};
  }

  Extents row() const {
    const std::size_t columns = layout_.columns.size();
    return has_points() ? Extents{layout_.points.size(), columns} : Extents{1 + columns};
  }

  bool has_same_columns(const Hdf5Reader& file) const {
    const Extents old = file.extents(dataset_);
    return !old.empty() && Extents(old.begin() + 1, old.end()) == row() &&
           file.dimension_label(dataset_, has_points() ? 2 : 1) == label() &&
           (!has_points() ||
            file.read_all<double>(dataset_ + "_p", {Hdf5Type::float64}) == coordinates());
  }

  // Returns nothing if there is no file that can be read.
  std::optional<EarlierRows> find_earlier_rows(const std::optional<TableEnd>& end) const {
    try {
      const Hdf5Reader file(path_);
      EarlierRows earlier{datasets()};
      std::erase_if(earlier.datasets, [&](const std::string& name) { return !file.has(name); });
      earlier.fills_file = std::ranges::is_permutation(file.children("/"), earlier.datasets);
      if (!end || earlier.datasets != datasets() || !has_same_columns(file)) return earlier;

      const std::size_t stride = has_points() ? 1 : row().front();
      const auto times = file.read_all<double>(with_times(), {Hdf5Type::float64});
      const std::size_t rows = file.extents(dataset_).front();
      earlier.kept = std::min(rows, times.size() / stride);
      while (earlier.kept > 0 && times[(earlier.kept - 1) * stride] > end->time) --earlier.kept;
      if (earlier.kept == 0) return earlier;
      std::vector<double> last(value_count(row()));
      file.read_range(dataset_, {Hdf5Type::float64}, last.size(), earlier.kept - 1, 1, last.data());
      if (!end->is_met_by(mark(times[(earlier.kept - 1) * stride], last))) earlier.kept = 0;
      earlier.is_all_kept = earlier.kept == rows && earlier.kept == times.size() / stride;
      return earlier;
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  void cut(Hdf5Writer& file, const EarlierRows& earlier) const {
    if (earlier.kept == 0) {
      for (const std::string& name : earlier.datasets) file.remove(name);
      return create(file);
    }
    file.resize_series(with_times(), earlier.kept);
    file.resize_series(dataset_, earlier.kept);
  }

  std::vector<double> coordinates() const {
    return squall::coordinates(layout_.points, layout_.dimensions);
  }

  void create(Hdf5Writer& file) const {
    file.create_series(dataset_, row());
    if (!has_points()) return file.label_dimension(dataset_, 1, label());

    file.create_series(dataset_ + "_t", {});
    file.write_array(dataset_ + "_p", {Hdf5Type::float64},
                     {layout_.points.size(), static_cast<std::size_t>(layout_.dimensions)},
                     coordinates().data());
    file.attach_scale(dataset_, 0, dataset_ + "_t", "t");
    file.attach_scale(dataset_, 1, dataset_ + "_p", "pts");
    file.label_dimension(dataset_, 2, label());
  }

  std::filesystem::path path_;
  std::string dataset_;
  TableLayout layout_;
  RowMark last_row_;
};

}  // namespace

std::unique_ptr<Table> make_hdf5_table(const std::filesystem::path& path, std::string dataset,
                                       TableLayout layout) {
  return std::make_unique<Hdf5Table>(path, std::move(dataset), std::move(layout));
}

}  // namespace squall
