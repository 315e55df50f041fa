// The entropy filter of Dzanic and Witherden (J. Comput. Phys. 468 (2022), 111501), for one element
// that has failed its check.
//
// Few elements fail, so each gets a *team* of threads, with one point to a thread: a GPU's warp,
// the lanes of a pack, or one thread alone. Every thread of a team takes the same branches.
#pragma once

#include "kernels/filter/arguments.hpp"

namespace squall {

template <class T>
struct LoneTeam {
  using Real = T;  // A Real holds one value for each thread of the team.
  static constexpr int size = 1;
  static constexpr int max_kept_points = 0;  // A team has room for the sums at this many points.

  SQUALL_INLINE static bool is_first() { return true; }
  SQUALL_INLINE static T load(const T* values) { return *values; }
  SQUALL_INLINE static T team_min(T value) { return value; }

  // Returns a bit for each thread whose condition holds.
  SQUALL_INLINE static unsigned vote(bool condition) { return condition ? 1 : 0; }

  // Adds one to `total` for the whole team.
  SQUALL_INLINE static void count(unsigned* total) { ++*total; }

  // Makes each thread's stores visible to the rest of the team.
  SQUALL_INLINE static void sync() {}

  // Calls work(index in the team, that thread's state).
  template <class Values, class Work>
  SQUALL_INLINE static void each(const Values& state, const Work& work) {
    work(0, state);
  }
};

// Holds the sum of the modes of each level.
template <class V, ModeCounts Largest>
struct LevelSums {
  State<V, Largest.dimensions()> sums[Largest.order + 1];
};

// The filter damps all the modes of a level alike. So a team first sums the modes of each level at
// each check point, and every trial is then a short sum of those. A *chunk* is the check points
// that a team takes at once. No element may have more modes or check points than `Largest`.
template <class T, class Team, ModeCounts Largest>
class ElementFilter {
 public:
  using Real = typename Team::Real;
  static constexpr int dimensions = Largest.dimensions();

  template <class V>
  using Values = State<V, dimensions>;

  template <class V>
  using Levels = LevelSums<V, Largest>;

  // The whole team uses this memory.
  struct Scratch {
    Values<T> modes[Largest.all()];
    Levels<T> of_mean;
  };

  SQUALL_INLINE ElementFilter(const FilterArguments<T>& filter, const Gas<T>& gas,
                              ModeCounts counts, Values<T>* modes, Levels<T>& of_mean)
      : filter_(filter), gas_(gas), counts_(counts), modes_(modes), of_mean_(of_mean) {}

  SQUALL_INLINE ElementFilter(const FilterArguments<T>& filter, const Gas<T>& gas,
                              ModeCounts counts, Scratch& scratch)
      : ElementFilter(filter, gas, counts, scratch.modes, scratch.of_mean) {}

  // Filters an element, which it reads by load(point) and writes by store(point, state). Returns
  // the minimum entropy of the result.
  template <class Load, class Store>
  SQUALL_INLINE T run(Index element, T bound, const Load& load, const Store& store) const {
    each_point([&](int chunk) { return transform(chunk, load); },
               [&](int mode, const Values<T>& u) { modes_[mode] = u; });
    Chunks kept;
    sum_levels(filter_.means + element * counts_.all(), kept);
    const Values<T> mean = damped(of_mean_, 1);
    const FilteredValues<T> target = FilteredValues<T>::of(gas_, mean);
    const FilteredValues<T> floor = filter_.floor(bound, target);

    Change change{
        filter_.limits.is_nonlinear ? find_damping(floor, kept) : 1, Values<T>::filled(1), {}};
    change.shift = mean - damped(of_mean_, change.damping);

    // Each quantity that is still too low is raised to its floor, by a move towards the mean.
    FilteredValues<Real> minima{};
    bool has_moved = true;
    SQUALL_UNROLL_BY(1)
    for (int quantity = 0; quantity <= 3; ++quantity) {
      if (has_moved) minima = own_minima(change, kept);
      const auto of = [&](const auto& values) {
        return quantity == 0 ? values.density : quantity == 1 ? values.pressure : values.entropy;
      };
      has_moved = quantity < 3 && Team::vote(Real(of(floor)) > of(minima)) != 0;
      if (has_moved) {
        const T lowest = Team::team_min(of(minima));
        const T theta = (lowest - of(floor)) / (lowest - of(target));
        change.blend(min(max(theta, T(0)), T(1)), mean,
                     quantity == 0 ? 1 : variables_in(dimensions));
      }
    }

    each_point([&](int chunk) { return changed(levels_at(chunk, kept), change); }, store);
    Team::count(filter_.uses + element);
    return Team::team_min(minima.entropy);
  }

 private:
  // The filtered solution is scale u(damping) + shift, variable by variable.
  struct Change {
    T damping;
    Values<T> scale;
    Values<T> shift;

    // Sets u += theta (mean - u) in the first `variables` variables.
    SQUALL_INLINE void blend(T theta, const Values<T>& mean, int variables) {
      SQUALL_UNROLL
      for (int i = 0; i < variables_in(dimensions); ++i) {
        if (i >= variables) continue;
        scale[i] *= 1 - theta;
        shift[i] = madd(theta, mean[i] - shift[i], shift[i]);
      }
    }
  };

  // A team that cannot keep the sums at every point finds them again whenever it returns.
  static constexpr int max_chunks = (Largest.max_check_points() + Team::size - 1) / Team::size;
  static constexpr bool keeps_levels = Largest.max_check_points() <= Team::max_kept_points;
  static constexpr int unrolled_chunks = keeps_levels ? max_chunks : 1;
  using Chunks = Levels<Real>[unrolled_chunks];

  SQUALL_INLINE static constexpr int chunks(int points) {
    return (points + Team::size - 1) / Team::size;
  }

  template <class V = Real>
  SQUALL_INLINE static Values<V> spread(const Values<T>& u) {
    return u.template as<V>();
  }

  // Calls output(i, state) for each solution point or mode. values(chunk) gives one state per
  // thread.
  template <class Input, class Output>
  SQUALL_INLINE void each_point(const Input& values, const Output& output) const {
    SQUALL_UNROLL_BY(unrolled_chunks)
    for (int chunk = 0; chunk < chunks(counts_.all()); ++chunk) {
      Team::each(values(chunk), [&](int index_in_team, const Values<T>& u) {
        const int i = chunk * Team::size + index_in_team;
        if (i < counts_.all()) output(i, u);
      });
    }
    Team::sync();
  }

  template <class Visit>
  SQUALL_INLINE void each_check_chunk(const Visit& visit) const {
    SQUALL_UNROLL_BY(unrolled_chunks)
    for (int chunk = 0; chunk < chunks(counts_.max_check_points()); ++chunk) {
      if (chunk < chunks(counts_.all()) || chunk * Team::size < filter_.check_points) visit(chunk);
    }
  }

  template <class Load>
  SQUALL_INLINE Values<Real> transform(int chunk, const Load& load) const {
    Values<Real> sum = spread({});
    for (int point = 0; point < counts_.all(); ++point) {
      const Real weight =
          Team::load(filter_.to_modes + point * counts_.stride() + chunk * Team::size);
      sum = madd(weight, spread(load(point)), sum);
    }
    return sum;
  }

  // Sums the modes of one level, at a point where they have the values `basis(mode)`.
  template <class V, class Basis>
  SQUALL_INLINE Values<V> sum_level(int level, const Basis& basis) const {
    Values<V> sum = spread<V>(level == 0 ? modes_[0] : Values<T>{});  // The first mode is 1.
    for (int mode = max(1, counts_.up_to(level - 1)); mode < counts_.up_to(level); ++mode)
      sum = madd(basis(mode), spread<V>(modes_[mode]), sum);
    return sum;
  }

  SQUALL_INLINE void sum_level_at(int level, int chunk, Levels<Real>& levels) const {
    const T* values = filter_.at_points + chunk * Team::size;
    levels.sums[level] = sum_level<Real>(
        level, [&](int mode) { return Team::load(values + mode * counts_.stride()); });
  }

  SQUALL_INLINE void sum_levels(const T* means, Chunks& kept) const {
    SQUALL_UNROLL
    for (int level = 0; level <= counts_.order; ++level) {
      const Values<T> of_mean = sum_level<T>(level, [&](int mode) { return means[mode]; });
      if constexpr (keeps_levels) {
        SQUALL_UNROLL
        for (int chunk = 0; chunk < chunks(counts_.max_check_points()); ++chunk)
          sum_level_at(level, chunk, kept[chunk]);
      }
      if (Team::is_first()) of_mean_.sums[level] = of_mean;
    }
    Team::sync();
  }

  SQUALL_INLINE const Levels<Real>& levels_at(int chunk, Chunks& kept) const {
    if constexpr (keeps_levels) return kept[chunk];
    SQUALL_UNROLL
    for (int level = 0; level <= counts_.order; ++level) sum_level_at(level, chunk, kept[0]);
    return kept[0];
  }

  // Returns u(f), in which each level is multiplied by f^(level^2).
  template <class V>
  SQUALL_INLINE Values<V> damped(const Levels<V>& levels, T f) const {
    Values<V> sum = levels.sums[0];
    T damping = 1;
    T ratio = f;
    SQUALL_UNROLL
    for (int level = 1; level <= counts_.order; ++level) {
      damping *= ratio;
      ratio *= f * f;
      sum = madd(V(damping), levels.sums[level], sum);
    }
    return sum;
  }

  SQUALL_INLINE Values<Real> changed(const Levels<Real>& levels, const Change& change) const {
    Values<Real> u = damped(levels, change.damping);
    SQUALL_UNROLL
    for (int i = 0; i < variables_in(dimensions); ++i)
      u[i] = madd(Real(change.scale[i]), u[i], Real(change.shift[i]));
    return u;
  }

  SQUALL_INLINE FilteredValues<Real> values_of(const Values<Real>& u) const {
    return FilteredValues<Real>::of({Real(gas_.gamma)}, u);
  }

  // Returns each thread's minima over its own check points.
  SQUALL_INLINE FilteredValues<Real> own_minima(const Change& change, Chunks& kept) const {
    FilteredValues<Real> minima = FilteredValues<Real>::unbounded();
    each_check_chunk(
        [&](int chunk) { minima.lower_to(values_of(changed(levels_at(chunk, kept), change))); });
    return minima;
  }

  // Returns the damping f. Each check point in turn, if it fails, lowers f by bisection.
  SQUALL_INLINE T find_damping(const FilteredValues<T>& floor, Chunks& kept) const {
    const FilteredValues<Real> floors{Real(floor.density), Real(floor.pressure),
                                      Real(floor.entropy)};
    T f = 1;
    each_check_chunk([&](int chunk) {
      if (f == 0) return;
      const Levels<Real>& levels = levels_at(chunk, kept);
      const int count = min(filter_.check_points - chunk * Team::size, Team::size);
      f = bisect_chunk(f, ~0U >> (32 - count), [&](T trial) {
        return Team::vote(values_of(damped(levels, trial)).is_below(floors));
      });
    });
    return f;
  }

  // `failures(f)` has a bit for each point of the chunk that fails, as `points` has for each point.
  template <class Failures>
  SQUALL_INLINE T bisect_chunk(T f, unsigned points, const Failures& failures) const {
    for (unsigned failed = failures(f) & points; failed != 0; failed &= points) {
      const unsigned point = failed & -failed;
      points &= ~(2 * point - 1);
      T high = f;
      f = 0;
      failed = 0;
      for (int i = 0; i < filter_.limits.bisections && high - f > filter_.limits.min_bracket; ++i) {
        const T middle = T(0.5) * (f + high);
        if (const unsigned at_middle = failures(middle); (at_middle & point) != 0) {
          high = middle;
        } else {
          f = middle;
          failed = at_middle;
        }
      }
    }
    return f;
  }

  const FilterArguments<T>& filter_;
  Gas<T> gas_;
  ModeCounts counts_;
  Values<T>* modes_;
  Levels<T>& of_mean_;
};

}  // namespace squall
