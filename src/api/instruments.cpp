#include "api/instruments.hpp"

#include <fmt/ranges.h>

#include "api/flow_parts.hpp"
#include "api/whole_solution.hpp"
#include "base/text.hpp"
#include "plugins/support/plugin.hpp"
#include "settings/free_stream.hpp"

namespace squall {
namespace {

// Returns the kept item that passes a test, or else a new one, which may displace the oldest.
template <class Item, class Test, class Make>
const Item& kept(std::list<Item>& items, const Test& test, const Make& make) {
  constexpr std::size_t max_items = 16;
  if (const auto found = std::ranges::find_if(items, test); found != items.end()) return *found;
  if (items.size() == max_items) items.pop_front();
  return items.emplace_back(make());
}

// Returns the boundary's own fluidforce section, by preference one with a reference, or a new one.
Section force_section(Config& config, const std::string& boundary) {
  const std::string prefix = plugin_prefix + "fluidforce-";
  std::optional<Section> found;
  for (const std::string& name : config.sections_starting(prefix)) {
    const Section section = config.section(name);
    if (lower_case(measured_boundary(section)) == lower_case(boundary) &&
        (!found || found->keys("ref-").empty()))
      found = section;
  }
  if (found) return *found;
  if (!config.has_section(prefix + boundary)) return config.section(prefix + boundary);
  Section section = config.section(prefix + boundary + ' ');  // No file can have this name.
  section.set("boundary", boundary);
  return section;
}

void refer_to_free_stream(const Section& section, const Config& config, const MeshPart& mesh) {
  const auto stream = find_free_stream(config, mesh.boundaries, mesh.dimensions());
  if (!stream || std::hypot(stream->value.velocity.x, stream->value.velocity.y) == 0) return;
  const auto& [density, velocity, pressure] = stream->value;
  const Variables names = velocity_names(mesh.dimensions());
  for (int axis = 0; axis < mesh.dimensions(); ++axis)
    section.set("ref-" + names[axis], format_real(velocity[axis]));
  section.set("ref-rho", format_real(density));
  section.set("ref-p", format_real(pressure));
  section.set("ref-length", "1");
  if (mesh.dimensions() == 3) section.set("ref-area", "1");
}

}  // namespace

Instruments::Forces Instruments::make_forces(const std::string& boundary,
                                             const ForceOptions& options) const {
  const Communicator& world = simulation_.job().world();
  const MeshPart& mesh = simulation_.mesh().part;
  Forces forces{boundary, options, std::make_unique<Config>(simulation_.config()), {}};
  const Section section = force_section(*forces.config, boundary);
  world.collective_try([&] {
    if (section.keys("ref-").empty()) refer_to_free_stream(section, *forces.config, mesh);
    if (options.length) section.set("ref-length", format_real(*options.length));
    if (options.area) section.set("ref-area", format_real(*options.area));
    if (options.origin) {
      as_points({*options.origin}, mesh.dimensions());
      section.set("morigin",
                  fmt::format("({})", fmt::join(std::span(*options.origin).first(mesh.dimensions()),
                                                ", ")));
    }
    forces.meter = std::make_unique<ForceMeter>(section, simulation_, 1);
  });
  forces.meter->find_ambient_load(section, world);
  return forces;
}

Columns Instruments::forces(const std::string& boundary, const ForceOptions& options) {
  const ForceMeter& meter =
      *kept(
           forces_,
           [&](const Forces& old) { return old.boundary == boundary && old.options == options; },
           [&] { return make_forces(boundary, options); })
           .meter;
  meter.record(simulation_.flow(), {});
  return {meter.columns(), meter.collect(1)};
}

std::optional<std::vector<double>> Instruments::sample(const std::vector<Position>& points,
                                                       const Variables& fields) {
  if (!fields_) fields_.emplace(fields_of(simulation_));
  const std::vector<FlowQuantity> quantities = fields_->quantities(fields);
  if (std::ranges::any_of(quantities, &FlowQuantity::needs_gradients)) return std::nullopt;
  const int dimensions = simulation_.settings().dimensions;
  const std::vector<Point> positions = as_points(points, dimensions);
  const PointSampler& sampler =
      *kept(
           points_, [&](const Points& old) { return old.positions == points; },
           [&] {
             const Samples samples = distribute_samples(
                 simulation_, positions,
                 [](const std::string& problem) { return bad_input("{}", problem); });
             return Points{points,
                           std::make_unique<PointSampler>(simulation_, samples, true, false, 1)};
           })
           .sampler;
  sampler.record(simulation_, {});
  const std::vector<double> primitives = sampler.collect(1);

  std::vector<double> values;
  std::vector<double> sample(fields_->sample_size());
  for (Index i = 0; i < std::ssize(positions); ++i) {
    std::copy_n(primitives.begin() + i * variables_in(dimensions), variables_in(dimensions),
                sample.begin());
    fields_->complete(sample, positions[i], simulation_.time());
    for (const FlowQuantity& quantity : quantities) values.push_back(quantity.size_in(sample));
  }
  return values;
}

// A constant that only walls and sources use cannot move the free stream of the coefficients.
void Instruments::forget(const std::optional<std::string>& constant) {
  fields_.reset();
  std::erase_if(forces_, [&](const Forces& forces) {
    if (!constant) return true;
    return std::ranges::any_of(forces.config->users_of(*constant), [&](const auto& user) {
      const std::optional<std::string> type = forces.config->section(user.first).as_written("type");
      return type ? !type->ends_with("-wall") : user.first == "soln-ics";
    });
  });
}

}  // namespace squall
