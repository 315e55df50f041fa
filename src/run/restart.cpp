#include "run/restart.hpp"

#include "base/text.hpp"
#include "run/stored_solution.hpp"

namespace squall {
namespace {

// The PI controller's and the boundaries' paths are PyFR's, so that it can restart from them too.
const std::string pi_path = "intg/pi";
const std::string boundaries_path = "bcs/";

const Hdf5Type mass_flow_record{Hdf5Type::record,
                                {},
                                0,
                                {{Hdf5Type::float64, "f0"},
                                 {Hdf5Type::float64, "f1"},
                                 {Hdf5Type::float64, "f2"},
                                 {Hdf5Type::float64, "f3"},
                                 {Hdf5Type::int64, "f4"}}};

void read_mass_flow(const Hdf5Reader& file, const std::vector<std::string>& boundaries,
                    int boundary, MassFlowStates& states) {
  const std::string path = boundaries_path + boundaries[boundary];
  if (file.has(path)) file.read_range(path, mass_flow_record, 1, 0, 1, &states[boundary]);
}

template <class T>
std::vector<std::byte> bytes_of(const T& value) {
  const auto bytes = std::as_bytes(std::span(&value, 1));
  return {bytes.begin(), bytes.end()};
}

}  // namespace

RestartData restart_data(const RunState& state, const Settings& settings, const MeshPart& mesh) {
  const IntegratorState& integrator = state.integrator;
  RestartData data;
  data.stats = {{"restart",
                 {{"steps", std::to_string(integrator.step_count)},
                  {"rejections", std::to_string(integrator.rejections)}}}};
  if (settings.time.controller == ControllerKind::pi) {
    const std::array memory{integrator.next_dt > 0 ? integrator.next_dt : settings.time.dt,
                            integrator.last_error};
    data.small.push_back({pi_path, {Hdf5Type::float64}, {2}, bytes_of(memory)});
  } else if (settings.time.controller != ControllerKind::none) {
    data.stats.front().entries.push_back({"next-step", format_real(integrator.next_dt)});
    data.stats.front().entries.push_back({"peak-residual", format_real(integrator.max_residual)});
  }
  std::vector<IniEntry>& entries = data.stats.front().entries;
  if (settings.time.is_steady()) {
    entries.insert(entries.end(), {{"first-step", std::to_string(integrator.first_step)},
                                   {"size-at-peak", format_real(integrator.size_at_peak)}});
  }
  if (integrator.mass > 0) entries.push_back({"mass", format_real(integrator.mass)});
  if (settings.time.is_implicit()) {
    const NewtonState& newton = integrator.newton;
    entries.insert(entries.end(), {{"implicit-cfl", format_real(newton.cfl)},
                                   {"halved-residual", format_real(newton.halved_residual)},
                                   {"stalled-steps", std::to_string(newton.stalled_steps)}});
  }
  for (const auto& [boundary, memory] : state.boundaries)
    data.small.push_back(
        {boundaries_path + mesh.boundaries[boundary], mass_flow_record, {}, bytes_of(memory)});
  if (state.entropies) data.by_element.push_back({"entropy", *state.entropies});
  if (state.local_dt) data.by_element.push_back({"local-step", *state.local_dt});
  return data;
}

MassFlowStates stored_mass_flows(const Hdf5Reader& file,
                                 const std::vector<std::string>& boundaries) {
  MassFlowStates states;
  for (int boundary = 0; boundary < std::ssize(boundaries); ++boundary)
    read_mass_flow(file, boundaries, boundary, states);
  return states;
}

Restart::Restart(const std::filesystem::path& path, bool force, std::filesystem::path old_mesh)
    : Restart(path, force, std::move(old_mesh), PyfrsReader(path)) {}

Restart::Restart(std::filesystem::path path, bool force, std::filesystem::path old_mesh,
                 const PyfrsReader& file)
    : path_(std::move(path)),
      force_(force),
      old_mesh_(std::move(old_mesh)),
      time_(file.time()),
      config_history_(file.config_history()),
      config_(file.config()),
      meanings_(config_),
      stats_(file.stats()) {
  for (const std::string& name : conserved_names(file.dimensions())) {
    if (file.prefix() == "soln" &&
        std::count(file.fields().begin(), file.fields().end(), name) == 1)
      continue;
    throw bad_input("{} holds {}, so a run cannot restart from it", path_.string(),
                    file.prefix() == "tavg" ? "averages" : "no field " + name);
  }
}

void Restart::fill(HostSolution& host_solution, const Discretisation& discretisation) const {
  const StoredSolution stored(path_, config_, force_);
  if (old_mesh_.empty()) return stored.fill(host_solution, discretisation);
  points_outside_ = stored.fill_from(old_mesh_, host_solution, discretisation);
}

bool Restart::is_interpolated(const Discretisation& discretisation) const {
  if (!old_mesh_.empty()) return true;
  const StoredSolution stored(path_, config_, force_);
  return std::any_of(discretisation.shapes().begin(), discretisation.shapes().end(),
                     [&](Shape shape) {
                       return stored.interpolation(discretisation.reference(shape)).has_value();
                     });
}

RunState Restart::state(Config& config, const Settings& settings,
                        const Discretisation& discretisation,
                        const std::vector<MassFlowBc>& mass_flow_bcs) const {
  const Hdf5Reader file(path_);
  const MeshPart& part = discretisation.part();
  const Section saved = stats("restart");
  const Meanings now(config);
  const bool is_at_end = time_ >= settings.time.end - settings.time.tolerance(time_);
  RunState state{{time_, is_at_end ? time_ : settings.time.end, saved.step_count("steps", "0"),
                  saved.step_count("rejections", "0")}};

  for (const MassFlowBc& bc : mass_flow_bcs) {
    if (keeps(now, bc.section().name(), {"p"}))
      read_mass_flow(file, part.boundaries, bc.boundary(), state.boundaries);
  }

  if (is_interpolated(discretisation)) return state;
  const auto by_element = [&](const std::string& name) {
    ElementArray array{name, {}};
    return read(array, part.mesh_indices(), part.mesh_counts()) ? std::optional(array.values)
                                                                : std::nullopt;
  };
  if (settings.physics.entropy_filter && keeps(now, "constants", {"gamma"}))
    state.entropies = by_element("entropy");

  IntegratorState& integrator = state.integrator;
  const bool is_same_problem = keeps_problem(config, now);
  if (is_same_problem) {
    integrator.max_residual = saved.real("peak-residual", "0");
    integrator.size_at_peak = saved.non_negative("size-at-peak", "0");
    integrator.first_step = saved.step_count("first-step", "0");
    integrator.mass = saved.non_negative("mass", "0");
  }
  if (!keeps(now, "solver-time-integrator", {"controller", "scheme", "dt", "cfl"})) return state;
  if (settings.time.controller == ControllerKind::pi && file.has(pi_path)) {
    std::array<double, 2> memory{};
    file.read_range(pi_path, {Hdf5Type::float64}, 1, 0, memory.size(), memory.data());
    if (memory[0] > 0 && memory[1] > 0)
      std::tie(integrator.next_dt, integrator.last_error) = std::tuple_cat(memory);
    return state;
  }
  if (!is_same_problem) return state;
  integrator.newton = {saved.non_negative("implicit-cfl", "0"),
                       saved.non_negative("halved-residual", "0"),
                       saved.step_count("stalled-steps", "0")};
  if (settings.time.controller == ControllerKind::local_cfl)
    state.local_dt = by_element("local-step");
  if (settings.time.controller == ControllerKind::cfl || state.local_dt)
    integrator.next_dt = saved.limit("next-step", "0");
  return state;
}

bool Restart::keeps_problem(const Config& config, const Meanings& now) const {
  for (const Config* either : {&config, &std::as_const(config_)}) {
    for (const char* prefix : {"solver", "soln-bcs-", "soln-filter"}) {
      for (const std::string& section : either->sections_starting(prefix)) {
        if (section != "solver-time-integrator" && !keeps(now, section)) return false;
      }
    }
  }
  return !force_ && keeps(now, "constants", {"gamma", "mu", "Pr", "cpTref", "cpTs"});
}

bool Restart::keeps(const Meanings& now, const std::string& section,
                    const std::vector<std::string>& keys) const {
  if (keys.empty()) return now.changes(meanings_, section).empty();
  return std::all_of(keys.begin(), keys.end(), [&](const std::string& key) {
    return now.of(section, key) == meanings_.of(section, key);
  });
}

bool Restart::read(ElementArray& array, const ElementLists& rows,
                   const PerShape<int>& counts) const {
  const Hdf5Reader file(path_);
  for (const Shape shape : all_shapes) {
    if (counts[shape] == 0) continue;
    const std::string path = array.path(shape);
    const Extents wanted{static_cast<std::size_t>(counts[shape]), array.widths[shape]};
    if (!file.has(path) || file.extents(path) != wanted) return false;
    array.values[shape].resize(rows[shape].size() * array.widths[shape]);
    file.read_rows(path, {Hdf5Type::float64}, array.widths[shape], rows[shape],
                   array.values[shape].data());
  }
  return true;
}

bool Restart::read_fields(ElementArray& array, std::size_t fields, const PerShape<RowOrder>& rows,
                          const Discretisation& discretisation) const {
  const StoredSolution solution(path_, config_, force_);
  const PyfrsReader& file = solution.file();
  for (const Shape shape : all_shapes)
    array.widths[shape] = fields * point_count(shape, file.block(shape).order);
  if (!read(array, per_shape([&](Shape shape) { return rows[shape].own; }),
            per_shape([&](Shape shape) { return rows[shape].count; })))
    return false;

  for (const Shape shape : discretisation.shapes()) {
    const std::optional<Matrix> matrix = solution.interpolation(discretisation.reference(shape));
    if (!matrix) continue;
    const int from = point_count(shape, file.block(shape).order);
    const int to = discretisation.reference(shape).point_count();
    const std::vector<double> stored = std::exchange(array.values[shape], {});
    for (std::size_t first = 0; first < stored.size(); first += from) {
      for (int point = 0; point < to; ++point)
        array.values[shape].push_back(matrix->row_times(point, &stored[first]));
    }
    array.widths[shape] = fields * to;
  }
  return true;
}

}  // namespace squall
