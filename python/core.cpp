// The extension module squall._core, which gives Python the public C++ library as it is.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "squall/case.hpp"

namespace nb = nanobind;

namespace squall {
namespace {

using Names = std::vector<std::string>;
using Path = std::filesystem::path;
using Points = nb::ndarray<const double, nb::shape<-1, 3>, nb::c_contig, nb::device::cpu>;
using Values = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

// The array takes over the memory of the items, which consist of Numbers.
template <class Number = double, class Item>
nb::object as_array(std::vector<Item> items) {
  auto owned = std::make_unique<std::vector<Item>>(std::move(items));
  const nb::capsule owner(
      owned.get(), [](void* held) noexcept { delete static_cast<std::vector<Item>*>(held); });
  std::vector<Item>& held = *owned.release();
  return nb::cast(nb::ndarray<nb::numpy, Number>(
      held.data(), {held.size() * sizeof(Item) / sizeof(Number)}, owner));
}

std::vector<Position> as_positions(const Points& points) {
  std::vector<Position> positions(points.shape(0));
  for (std::size_t i = 0; i < positions.size(); ++i)
    positions[i] = {points(i, 0), points(i, 1), points(i, 2)};
  return positions;
}

// A message may quote a file that is not UTF-8.
void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object exception =
        nb::module_::import_("squall._errors")
            .attr("error_of")(static_cast<int>(error.code()), nb::bytes(error.what()));
    PyErr_SetObject(exception.type().ptr(), exception.ptr());
  }
}

// Python's handlers run only between steps. A rank that got no signal is interrupted all the same.
void advance_to(Case& flow, double time) {
  std::exception_ptr raised;
  const bool has_arrived = flow.advance_to(time, [&] {
    if (!raised && PyErr_CheckSignals() != 0) raised = std::make_exception_ptr(nb::python_error());
    return raised != nullptr;
  });
  if (raised) std::rethrow_exception(raised);
  if (has_arrived) return;
  PyErr_SetNone(PyExc_KeyboardInterrupt);
  throw nb::python_error();
}

Case load_case(const Path& mesh, const std::optional<Path>& config,
               const std::optional<std::string>& config_text, const Names& settings,
               const std::optional<Path>& solution, const std::optional<Path>& from_mesh,
               const std::optional<std::string>& partitioning, bool force, bool overwrite,
               Backend backend, std::optional<int> communicator) {
  const CaseFiles files{mesh,     config.value_or(""),    solution.value_or(""),
                        force,    partitioning,           overwrite,
                        settings, from_mesh.value_or(""), config_text};
  return communicator ? Case(files, backend, *communicator) : Case(files, backend);
}

void bind_flow(nb::module_& module) {
  nb::class_<Flow>(module, "Flow")
      .def(nb::init<const Path&, const Path&, bool>())
      .def("dimensions", &Flow::dimensions)
      .def("time", &Flow::time)
      .def("fields", &Flow::fields)
      .def("default_fields", &Flow::default_fields)
      .def("integrate", &Flow::integrate)
      .def("stats", &Flow::stats)
      .def("values",
           [](const Flow& flow, const std::string& field) { return as_array(flow.values(field)); })
      .def("sample",
           [](const Flow& flow, const Points& points, const Names& fields, bool allows_outside) {
             return as_array(flow.sample(as_positions(points), fields, allows_outside));
           })
      .def("wall",
           [](const Flow& flow, const std::string& boundary, std::optional<int> divisions) {
             Columns columns = flow.wall(boundary, divisions);
             return std::pair(columns.names, as_array(std::move(columns.values)));
           })
      .def("triangulate",
           [](const Flow& flow, const Names& fields, std::optional<std::pair<int, double>> plane,
              std::optional<int> divisions) {
             Triangulation found = flow.triangulate(
                 fields, plane ? std::optional(Plane{plane->first, plane->second}) : std::nullopt,
                 divisions);
             return std::pair(as_array<int>(std::move(found.triangles)),
                              as_array(std::move(found.values)));
           });
}

void bind_case(nb::module_& module) {
  nb::enum_<Backend>(module, "Backend")
      .value("auto", Backend::automatic)
      .value("cpu", Backend::cpu)
      .value("cuda", Backend::cuda);
  nb::class_<Case::State>(module, "State", "What Case.save keeps, for Case.reset.")
      .def("__copy__", [](const Case::State& state) { return state; });
  nb::class_<Case>(module, "Case")
      .def("time", &Case::time)
      .def("at_end", &Case::at_end)
      .def("rank", &Case::rank)
      .def("dimensions", &Case::dimensions)
      .def("advance_to", advance_to)
      .def("set_constant", &Case::set_constant)
      .def("flow", &Case::flow)
      .def("save", &Case::save)
      .def("reset", &Case::reset)
      .def("set_solution",
           [](Case& flow, const Values& values) {
             flow.set_solution({values.data(), values.data() + values.size()});
           })
      .def("sample",
           [](Case& flow, const Points& points, const Names& fields) {
             return as_array(flow.sample(as_positions(points), fields));
           })
      .def("forces",
           [](Case& flow, const std::string& boundary, std::optional<double> length,
              std::optional<double> area, std::optional<Position> origin) {
             const Columns columns = flow.forces(boundary, {length, area, origin});
             return std::pair(columns.names, columns.values);
           })
      .def("statistics", [](const Case& flow) {
        const Statistics figures = flow.statistics();
        return nb::make_tuple(figures.steps, figures.rejected_steps, figures.evaluations,
                              figures.degrees_of_freedom, figures.ranks, figures.gpus,
                              figures.stepping_seconds, figures.gdof_per_second);
      });
  module.def("load_case", load_case);
}

}  // namespace
}  // namespace squall

NB_MODULE(_core, module) {
  nb::set_leak_warnings(false);  // A case may well live until the interpreter ends.
  nb::register_exception_translator(squall::translate_error);
  module.def("version", squall::version);
  squall::bind_flow(module);
  squall::bind_case(module);
}
