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

  SQUALL_INLINE static T index_in_team() { return 0; }
  SQUALL_INLINE static T load(const T* values) { return *values; }
  SQUALL_INLINE static T team_min(T value) { return value; }

  // Adds one to `total` for the whole team.
  SQUALL_INLINE static void count(unsigned* total) { ++*total; }

  // Makes each thread's stores visible to the rest of the team.
  SQUALL_INLINE static void sync() {}

  // Calls work(index in the team, that thread's state).
  template <class Work>
  SQUALL_INLINE static void each(const State<T>& state, const Work& work) {
    work(0, state);
  }
};

template <class T, class Team>
class ElementFilter {
 public:
  using Real = typename Team::Real;

  // `modes` is scratch memory that the whole team uses.
  SQUALL_INLINE ElementFilter(const FilterArguments<T>& filter, const Gas<T>& gas,
                              ModeCounts counts, State<T>* modes)
      : filter_(filter), gas_(gas), counts_(counts), modes_(modes) {}

  // Filters an element, which it reads by load(point) and writes by store(point, state). Returns
  // the minimum entropy of the result.
  template <class Load, class Store>
  SQUALL_INLINE T run(Index element, T bound, const Load& load, const Store& store) const {
    each_point([&](int first) { return transform(first, load); },
               [&](int mode, const State<T>& u) { modes_[mode] = u; });
    const T* means = filter_.means + element * counts_.all();
    const auto mean_with = [&](T f) {
      return sum_modes<T>([&](int mode) { return means[mode]; }, f);
    };
    const State<T> mean = mean_with(1);
    const FilteredValues<T> target = FilteredValues<T>::of(gas_, mean);
    const FilteredValues<T> floor = filter_.floor(bound, target);

    if (filter_.limits.is_nonlinear) {
      const T f = find_damping(floor);
      damp(f, mean - mean_with(f));
    }

    // Each quantity that is still too low is raised to its floor, by a move towards the mean.
    FilteredValues<T> minima{};
    bool has_moved = true;
    SQUALL_UNROLL_BY(1)
    for (int quantity = 0; quantity <= 3; ++quantity) {
      if (has_moved) minima = min_values();
      const auto of = [&](const FilteredValues<T>& values) {
        return quantity == 0 ? values.density : quantity == 1 ? values.pressure : values.entropy;
      };
      has_moved = quantity < 3 && of(minima) < of(floor);
      if (has_moved) {
        const T theta = (of(minima) - of(floor)) / (of(minima) - of(target));
        blend(min(max(theta, T(0)), T(1)), mean, quantity == 0 ? 1 : variable_count);
      }
    }

    each_point([&](int first) { return at_points(first, 1); }, store);
    Team::count(filter_.uses + element);
    return minima.entropy;
  }

 private:
  template <class V = Real>
  SQUALL_INLINE static State<V> spread(const State<T>& u) {
    return {{V(u[0]), V(u[1]), V(u[2]), V(u[3])}};
  }

  // Calls output(i, state) for each solution point or mode. values(i) gives one state per thread.
  template <class Values, class Output>
  SQUALL_INLINE void each_point(const Values& values, const Output& output) const {
    for (int first = 0; first < counts_.all(); first += Team::size) {
      Team::each(values(first), [&](int index_in_team, const State<T>& u) {
        if (first + index_in_team < counts_.all()) output(first + index_in_team, u);
      });
    }
    Team::sync();
  }

  template <class Load>
  SQUALL_INLINE State<Real> transform(int first, const Load& load) const {
    State<Real> sum = spread({});
    for (int point = 0; point < counts_.all(); ++point) {
      const Real weight = Team::load(filter_.to_modes + point * counts_.stride() + first);
      sum = madd(weight, spread(load(point)), sum);
    }
    return sum;
  }

  // Calls visit(the level's first mode, the end of its modes, f^(level^2)).
  template <class Visit>
  SQUALL_INLINE void each_level(T f, const Visit& visit) const {
    T damping = 1;
    T ratio = f;
    SQUALL_UNROLL
    for (int level = 0; level <= counts_.order; ++level) {
      visit(counts_.up_to(level - 1), counts_.up_to(level), damping);
      damping *= ratio;
      ratio *= f * f;
    }
  }

  // Returns the solution damped by f, at a point where the modes have the values `basis(mode)`.
  template <class V, class Basis>
  SQUALL_INLINE State<V> sum_modes(const Basis& basis, T f) const {
    Team::sync();  // This stops the compiler keeping every mode in a register between calls.
    State<V> sum = spread<V>({});
    each_level(f, [&](int first, int last, T damping) {
      for (int mode = first; mode < last; ++mode) {
        sum = madd(V(damping) * basis(mode), spread<V>(modes_[mode]), sum);
      }
    });
    return sum;
  }

  SQUALL_INLINE State<Real> at_points(int first, T f) const {
    const T* values = filter_.at_points + first;
    return sum_modes<Real>([&](int mode) { return Team::load(values + mode * counts_.stride()); },
                           f);
  }

  SQUALL_INLINE FilteredValues<Real> values_of(const State<Real>& u) const {
    return FilteredValues<Real>::of({Real(gas_.gamma)}, u);
  }

  SQUALL_INLINE FilteredValues<T> min_values() const {
    FilteredValues<Real> minima = FilteredValues<Real>::unbounded();
    for (int first = 0; first < filter_.check_points; first += Team::size) {
      minima.lower_to(values_of(at_points(first, 1)));
    }
    return {Team::team_min(minima.density), Team::team_min(minima.pressure),
            Team::team_min(minima.entropy)};
  }

  // Returns the damping f. Each check point in turn, if it fails, lowers f by bisection.
  SQUALL_INLINE T find_damping(const FilteredValues<T>& floor) const {
    const FilteredValues<Real> floors{Real(floor.density), Real(floor.pressure),
                                      Real(floor.entropy)};
    const int count = filter_.check_points;
    T f = 1;
    for (int next = 0; next < count && f > 0;) {
      const int first = next / Team::size * Team::size;
      const Real point = Team::index_in_team() + Real(first);
      const auto fails = values_of(at_points(first, f)).is_below(floors) && point >= Real(next);
      const int failed = static_cast<int>(Team::team_min(select(fails, point, Real(count))));
      if (failed < count) f = bisect(failed, f, floor);
      next = failed < count ? failed + 1 : first + Team::size;
    }
    return f;
  }

  SQUALL_INLINE T bisect(int point, T high, const FilteredValues<T>& floor) const {
    const T* values = filter_.at_points + point;
    T low = 0;
    for (int i = 0; i < filter_.limits.bisections && high - low > filter_.limits.min_bracket; ++i) {
      const T middle = T(0.5) * (low + high);
      const State<T> u =
          sum_modes<T>([&](int mode) { return values[mode * counts_.stride()]; }, middle);
      const bool fails = FilteredValues<T>::of(gas_, u).is_below(floor);
      low = fails ? low : middle;
      high = fails ? middle : high;
    }
    return low;
  }

  // Calls change(mode) for each mode, on one thread of the team.
  template <class Change>
  SQUALL_INLINE void change_modes(const Change& change) const {
    Team::sync();
    each_point([](int /*first*/) { return spread({}); },
               [&](int mode, const State<T>& /*unused*/) { change(mode); });
  }

  SQUALL_INLINE void damp(T f, const State<T>& shift) const {
    change_modes([&](int mode) {
      T factor = 1;
      each_level(f, [&](int first, int /*last*/, T damping) {
        factor = mode >= first ? damping : factor;
      });
      modes_[mode] = mode == 0 ? modes_[0] + shift : factor * modes_[mode];
    });
  }

  // Sets u += theta (mean - u) in the first `variables` variables.
  SQUALL_INLINE void blend(T theta, const State<T>& mean, int variables) const {
    change_modes([&](int mode) {
      State<T> u = modes_[mode];
      SQUALL_UNROLL
      for (int i = 0; i < variable_count; ++i) {
        if (i < variables) u[i] = madd(theta, (mode == 0 ? mean[i] : T(0)) - u[i], u[i]);
      }
      modes_[mode] = u;
    });
  }

  const FilterArguments<T>& filter_;
  Gas<T> gas_;
  ModeCounts counts_;
  State<T>* modes_;
};

}  // namespace squall
