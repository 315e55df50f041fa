#include "settings/vocabulary.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace squall {
namespace {

using Kind = KeyGroup::Kind;

KeyGroup key_group(std::string_view sections, std::string_view keys, Kind kind = Kind::own,
                   std::string remark = {}, std::string harmless = {}) {
  return {split(sections, ' '), split(keys, ' '), kind, std::move(remark), std::move(harmless)};
}

bool matches_any(const std::vector<std::string>& patterns, std::string_view name) {
  return std::any_of(patterns.begin(), patterns.end(), [&](std::string_view pattern) {
    return pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1))
                                  : name == pattern;
  });
}

std::vector<KeyGroup> all_key_groups() {
  using enum KeyGroup::Kind;
  const std::string integrator = "solver-time-integrator";
  const std::string shapes = "solver-elements-quad solver-elements-tri solver-elements-hex";
  const std::string sources = "solver-plugin-source solver-source-terms";
  const std::string bcs = "soln-bcs-*";
  const std::string files = "soln-plugin-writer* soln-plugin-tavg*";
  const std::string tables =
      "soln-plugin-fluidforce* soln-plugin-integrate* soln-plugin-sampler* soln-plugin-residual* "
      "soln-plugin-dtstats*";
  const std::string plugins = files + ' ' + tables + " soln-plugin-nancheck*";
  const std::string with_rules = "soln-ics soln-plugin-fluidforce* soln-plugin-integrate* " + bcs;
  return {
      key_group("constants", "gamma mu Pr cpTref cpTs"),
      key_group("backend", "precision kernels periodic-halo"),
      key_group("backend-cuda", "device-id mpi-type"),
      key_group("solver", "system order anti-alias shock-capturing viscosity-correction"),
      key_group("solver-interfaces", "riemann-solver ldg-beta ldg-tau p-min"),
      key_group("solver-interfaces-line solver-interfaces-quad",
                "flux-pts quad-deg quad-pts quad-npts"),
      key_group(shapes, "soln-pts quad-deg quad-pts quad-npts"),
      key_group(integrator, "formulation scheme controller tstart tend dt dt-min"),
      key_group(integrator, "atol rtol errest-norm safety-fact min-fact max-fact pi-alpha pi-beta",
                own, "controller = pi"),
      key_group(integrator, "dt-max", own, "controller = pi or cfl"),
      key_group(integrator, "cfl cfl-nsteps", own, "controller = cfl, local-cfl or steady"),
      key_group(integrator, "dt-lookahead", own, "controller = cfl"),
      key_group(integrator, "residual-drop residual-nsteps force-tol", own,
                "controller = local-cfl or steady"),
      key_group("solver-entropy-filter", "d-min p-min e-tol f-tol niters formulation", own,
                "shock-capturing = entropy-filter in [solver]"),
      key_group("solver-artificial-viscosity", "max-artvisc s0 kappa"),
      key_group("soln-filter", "nsteps alpha order cutoff", own, "nsteps"),
      key_group("soln-ics", "rho u v p"),
      key_group(sources, "rho rhou rhov E"),
      key_group(bcs, "type rho u v p cpTw pt cpTt theta", own, "another type"),
      key_group(bcs, "mass-flow-rate alpha eta tstart nsteps", own,
                "type = char-riem-inv-mass-flow"),
      key_group(bcs + ' ' + tables, "file header flushsteps"),
      key_group(with_rules,
                "quad-deg quad-deg-line quad-deg-quad quad-deg-tri quad-deg-hex quad-pts-line "
                "quad-pts-quad quad-pts-tri quad-pts-hex"),
      key_group("solver-plugin-turbulence",
                "avg-rho avg-u avg-mach turbulence-intensity turbulence-length-scale sigma centre "
                "y-dim z-dim rot-axis rot-angle"),
      key_group(tables, "file-format file-dataset"),
      key_group(files,
                "dt-out basename basedir async-timeout post-action post-action-mode region "
                "region-type region-expand"),
      key_group("soln-plugin-writer*", "write-gradients"),
      key_group("soln-plugin-tavg*", "nsteps tstart mode std-mode precision avg-* fun-avg-*"),
      key_group("soln-plugin-fluidforce*",
                "nsteps boundary morigin ref-rho ref-u ref-v ref-w ref-p ref-length ref-area"),
      key_group("soln-plugin-integrate*", "nsteps norm region int-*"),
      key_group("soln-plugin-sampler*", "nsteps samp-pts format sample-gradients"),
      key_group("soln-plugin-residual*", "nsteps norm"),
      key_group("soln-plugin-nancheck*", "nsteps"),

      key_group("soln-ics " + bcs, "w", spatial),
      key_group(bcs, "phi", spatial),
      key_group(sources, "rhow", spatial),
      key_group(with_rules,
                "quad-deg-tet quad-deg-pri quad-deg-pyr quad-pts-tet quad-pts-pri quad-pts-pyr",
                spatial),
      key_group(
          "solver-elements-tet* solver-elements-pri* solver-elements-pyr* solver-interfaces-tri*",
          "*", spatial),

      key_group("backend-openmp backend-hip backend-opencl backend-metal backend-mic soln-output "
                "solver-avis solver-elements-line solver-dual-time-integrator* trigger-* "
                "solver-interfaces-line-mg-* solver-elements-quad-mg-* solver-elements-tri-mg-* "
                "solver-interfaces-quad-mg-* solver-elements-hex-mg-*",
                "*", foreign),
      key_group("backend",
                "memory-model autotune-ifac collect-wait-times collect-wait-times-len "
                "rank-allocator",
                foreign),
      key_group("backend-cuda", "cflags cublas-* gimmik-* block-1d block-2d", foreign),
      key_group("solver-entropy-filter", "ill-tol e-func", foreign),
      key_group(shapes, "vcjh-eta vcjh-c", foreign),
      key_group(integrator, "pseudo-* atol-rho atol-rhou atol-rhov atol-rhow atol-E", foreign),
      key_group(bcs, "pressure", foreign),
      key_group(plugins, "publish-as", foreign),

      key_group(integrator, "t0", renamed, "tstart", "0"),
      key_group(bcs + ' ' + tables, "file-header", renamed, "header", "true"),
      key_group(plugins, "enabled", unbuilt, "remove the section to turn the plugin off", "true"),
      key_group(plugins, "trigger*", unbuilt, "remove the key, and the plugin runs throughout")};
}

}  // namespace

bool KeyGroup::has_section(std::string_view name) const {
  return matches_any(sections, name);
}

bool KeyGroup::has_key(std::string_view name) const {
  return matches_any(keys, name);
}

const std::vector<KeyGroup>& vocabulary() {
  static const std::vector<KeyGroup> groups = all_key_groups();
  return groups;
}

bool is_known_section(std::string_view name) {
  return std::any_of(vocabulary().begin(), vocabulary().end(),
                     [&](const KeyGroup& group) { return group.has_section(name); });
}

const KeyGroup* find_group(std::string_view section, std::string_view key) {
  for (const KeyGroup& group : vocabulary()) {
    if (group.has_section(section) && group.has_key(key)) return &group;
  }
  return nullptr;
}

}  // namespace squall
