#include "plugins/support/solution_output.hpp"

#include <fmt/ranges.h>

#include "base/version.hpp"

namespace squall {
namespace {

std::vector<std::string> config_history(const SimulationView& simulation) {
  std::vector<std::string> texts;
  if (simulation.restart()) texts = simulation.restart()->config_history();
  std::string text = simulation.config().text();
  if (texts.empty() || texts.back() != text) texts.push_back(std::move(text));
  return texts;
}

}  // namespace

FileContents solution_contents(const Settings& settings,
                               const std::shared_ptr<const HostSolution>& host_solution) {
  return {"soln", conserved_names(settings.dimensions), settings.precision,
          per_shape([&](Shape shape) -> const std::byte* { return host_solution->rows(shape); }),
          host_solution};
}

FileContents restart_contents(SimulationView& simulation, RestartData kept) {
  FileContents contents = solution_contents(simulation.settings(), simulation.host_solution());
  contents.extras = restart_data(simulation.state(), simulation.settings(), simulation.mesh().part);
  const auto add = [](auto& to, auto& from) {
    std::move(from.begin(), from.end(), std::back_inserter(to));
  };
  add(contents.extras.stats, kept.stats);
  add(contents.extras.small, kept.small);
  add(contents.extras.by_element, kept.by_element);
  return contents;
}

PreparedFile::PreparedFile(const SimulationView& simulation, const Region& region,
                           FileContents contents, const Ini& run)
    : region_(region), contents_(std::move(contents)) {
  Ini stats{{"data",
             {{"fields", fmt::to_string(fmt::join(contents_.fields, ","))},
              {"prefix", contents_.prefix}}}};
  stats.insert(stats.end(), run.begin(), run.end());
  stats.insert(stats.end(), contents_.extras.stats.begin(), contents_.extras.stats.end());

  const Discretisation& discretisation = simulation.discretisation();
  header_ = {.creator = creator(),
             .mesh_uuid = discretisation.part().uuid,
             .configs = config_history(simulation),
             .stats = format_ini(stats),
             .prefix = contents_.prefix,
             .fields = contents_.fields.size(),
             .order = discretisation.order(),
             .single_precision = contents_.precision == Precision::single,
             .blocks = {},
             .extras = contents_.extras.small};
  for (const Shape shape : discretisation.shapes()) {
    header_.blocks[shape] = {region.rows[shape].count,
                             discretisation.reference(shape).solution_points,
                             region.subsets[shape]};
  }
}

// After a failure the root still takes every rank's rows.
void PreparedFile::write(const Communicator& ranks, const Destination& target) const {
  std::exception_ptr failure;
  const auto attempt = [&](const auto& action) {
    try {
      if (ranks.is_root() && !failure) action();
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
  };

  std::optional<PyfrsWriter> file;
  attempt([&] { file.emplace(target, header_); });
  for (const Shape shape : all_shapes) {
    const std::size_t row_bytes =
        header_.fields * header_.blocks[shape].points.size() * value_bytes(contents_.precision);
    stream_rows(ranks, region_.rows[shape], contents_.rows[shape], row_bytes,
                [&](std::size_t first, std::span<const int> owners, const std::byte* rows) {
                  attempt([&] { file->write_rows(shape, first, owners, rows); });
                });
    for (const ElementArray& array : contents_.extras.by_element) {
      const RowOrder& order = (array.rows != nullptr ? *array.rows : region_.rows)[shape];
      const Extents extents{static_cast<std::size_t>(order.count), array.widths[shape]};
      stream_rows(ranks, order, std::as_bytes(std::span(array.values[shape])).data(),
                  array.widths[shape] * sizeof(double),
                  [&](std::size_t first, std::span<const int> owners, const std::byte* rows) {
                    attempt([&] {
                      if (first == 0)
                        file->file().create_array(array.path(shape), {Hdf5Type::float64}, extents);
                      file->file().write_rows(array.path(shape), first, owners.size(), rows);
                    });
                  });
    }
  }
  attempt([&] { file->commit(); });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace squall
