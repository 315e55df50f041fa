#include "io/pyfr/pyfrs_reader.hpp"

#include <limits>

#include "base/text.hpp"
#include "io/pyfr/identify.hpp"

namespace squall {
namespace {

// For the Euler equations, PyFR and Squall 0.1.0 knew only the entropy filter.
bool was_shock_capturing_ignored(const std::string& creator, const Section& solver) {
  if (creator.starts_with("squall ") && creator != "squall 0.1.0") return false;
  const auto value = [&](const std::string& key) {
    return solver.has(key) ? solver.text(key) : "none";
  };
  return value("system") == "euler" && value("shock-capturing") != "none" &&
         value("shock-capturing") != "entropy-filter";
}

}  // namespace

PyfrsReader::PyfrsReader(const std::filesystem::path& path) : file_(path) {
  if (!file_.has("stats")) {
    throw bad_input("{}: this is not a solution file{}", file_.label(),
                    file_.has("codec") ? " but a mesh" : "");
  }
  require_known_version(file_);
  Config figures = stats();
  time_ = figures.section("solver-time-integrator").real("tcurr");
  prefix_ = figures.section("data").text("prefix", "soln");
  fields_ = split(figures.section("data").text("fields"), ',');
  for (const Shape shape : all_shapes) find_block(shape);
  if (sum_over(blocks_, [](const auto& block) { return block.elements; }) == 0) {
    throw bad_input(
        "{}: there are no triangles or quadrilaterals in it, and no hexahedra. Squall reads such "
        "solutions of PyFR 3, but not those of older releases",
        file_.label());
  }
}

void PyfrsReader::find_block(Shape shape) {
  constexpr int max_stored_order = 20;
  for (int order = 0; order <= max_stored_order; ++order) {
    const std::string path = fmt::format("{}/p{}-{}", prefix_, order, shape_name(shape));
    if (!file_.has(path)) continue;
    const Extents extents = file_.extents(path);
    if (extents.size() != 3 || extents[0] > std::numeric_limits<int>::max() ||
        extents[1] != fields_.size() || std::cmp_not_equal(extents[2], point_count(shape, order))) {
      throw file_.error(path,
                        "does not have the fields that /stats names, or the points of its order");
    }
    blocks_[shape] = {path, order, static_cast<int>(extents[0]), file_.has(path + "-idxs")};
  }
}

Config PyfrsReader::config() const {
  const std::string text = file_.text("config");
  const std::string label = file_.label() + "/config";
  Config stored(text, label, IniOrigin::stored);
  const std::string creator = file_.has("creator") ? file_.text("creator") : "";
  if (!was_shock_capturing_ignored(creator, stored.section("solver"))) return stored;
  return {text, label, IniOrigin::stored, {"solver.shock-capturing=none"}};
}

Config PyfrsReader::stats() const {
  return {file_.text("stats"), file_.label() + "/stats", IniOrigin::stored};
}

std::vector<std::string> PyfrsReader::config_history() const {
  std::vector<std::string> texts;
  const auto next = [&] { return fmt::format("config-{}", texts.size()); };
  while (file_.has(next())) texts.push_back(file_.text(next()));
  if (texts.empty()) texts.push_back(file_.text("config"));
  return texts;
}

void PyfrsReader::require_mesh(const MeshIdentity& mesh, bool force,
                               std::string_view advice) const {
  const bool is_same = file_.text("mesh-uuid") == mesh.uuid;
  for (const Shape shape : all_shapes) {
    const Block& block = blocks_[shape];
    const bool is_whole = !block.is_subset && (block.elements > 0 || !is_same);
    if (is_whole ? block.elements == mesh.elements[shape] : block.elements <= mesh.elements[shape])
      continue;
    throw bad_input("{} is a solution on another mesh: it has {} {} elements, and {} has {}{}",
                    file_.label(), block.elements, shape_name(shape), mesh.file,
                    mesh.elements[shape], advice);
  }
  if (is_same || force) return;
  throw bad_input(
      "{} is not a solution on {}: their UUIDs differ. Give the mesh that it was computed "
      "on. If PyFR imported that from this one, or the elements are otherwise the same, pass "
      "--force{}",
      file_.label(), mesh.file, advice);
}

std::vector<Point> PyfrsReader::points(Shape shape) const {
  const Block& block = blocks_[shape];
  if (!file_.has_attribute(block.path, "pts")) return {};
  const auto values = file_.attribute<double>(block.path, "pts", {Hdf5Type::float64});
  const int dimensions = dimensions_of(shape);
  if (std::ssize(values) != dimensions * Index{point_count(shape, block.order)})
    throw file_.error(block.path, "has the wrong number of points");
  std::vector<Point> points;
  for (std::size_t i = 0; i < values.size(); i += dimensions)
    points.push_back(Point::load(&values[i], dimensions));
  return points;
}

std::vector<int> PyfrsReader::elements(Shape shape, int in_mesh) const {
  const Block& block = blocks_[shape];
  std::vector<int> numbers(block.elements);
  std::iota(numbers.begin(), numbers.end(), 0);
  if (block.is_subset)
    file_.read_range(block.path + "-idxs", {Hdf5Type::int32}, 1, 0, numbers.size(), numbers.data());
  if (std::any_of(numbers.begin(), numbers.end(), [&](int i) { return i < 0 || i >= in_mesh; })) {
    throw file_.error(block.path, "has elements that the mesh does not");
  }
  return numbers;
}

std::vector<int> PyfrsReader::ranks(Shape shape) const {
  const std::string path = blocks_[shape].path + "-parts";
  std::vector<int> ranks(blocks_[shape].elements);
  if (!ranks.empty() && file_.has(path))
    file_.read_range(path, {Hdf5Type::int32}, 1, 0, ranks.size(), ranks.data());
  return ranks;
}

std::vector<double> PyfrsReader::values(Shape shape, std::span<const int> rows) const {
  const std::size_t width = fields_.size() * point_count(shape, blocks_[shape].order);
  std::vector<double> values(rows.size() * width);
  file_.read_rows(blocks_[shape].path, {Hdf5Type::float64}, width, rows, values.data());
  return values;
}

}  // namespace squall
