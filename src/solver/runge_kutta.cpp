#include "solver/runge_kutta.hpp"

#include <algorithm>

namespace squall {
namespace {

// In each table a row is: update, input, output, weight, next time, base, extra.

const Scheme forward_euler{{Update::step, 0, 0, 1, 1}};

// Shu and Osher, J. Comput. Phys. 77 (1988), 439-471.
const Scheme tvd_rk3{
    {Update::step, 0, 1, 1, 1},
    {Update::blend, 1, 1, 1.0 / 4, 0.5, 0},
    {Update::blend, 1, 0, 2.0 / 3, 1, 0},
};

// The classical scheme in three registers and 13 reads and writes. It keeps the stage states u1,
// u2 and u3, not their slopes; the third stage folds them into d = ((u1 - u0) + 2 (u2 - u3))/3,
// and the step ends at u3 + d + h k4/6.
const Scheme rk4{
    {Update::step, 0, 1, 0.5, 0.5},
    {Update::advance, 1, 2, 0.5, 0.5, 0},
    {Update::fold, 2, 2, 1, 1, 0, 1},
    {Update::unfold, 2, 0, 1.0 / 6, 1, 0, 1},
};

// Kennedy, Carpenter and Lewis, Appl. Numer. Math. 35 (2000), 177-219. Register 0 sums b_i h k_i,
// and register 1 holds the next stage's input, which takes a_i in place of the latest b_i.
Scheme two_register(const std::vector<double>& a, const std::vector<double>& b) {
  Scheme scheme;
  double summed = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    scheme.push_back({Update::accumulate, i == 0 ? 0 : 1, 1, a[i], summed + a[i], 0, 0, b[i]});
    summed += b[i];
  }
  scheme.push_back({Update::advance, 1, 0, b.back(), 1, 0});
  return scheme;
}

const Scheme rk34 =
    two_register({11847461282814.0 / 36547543011857, 3943225443063.0 / 7078155732230,
                  -346793006927.0 / 4029903576067},
                 {1017324711453.0 / 9774461848756, 8237718856693.0 / 13685301971492,
                  57731312506979.0 / 19404895981398, -101169746363290.0 / 37734290219643});

const Scheme rk45 =
    two_register({970286171893.0 / 4311952581923, 6584761158862.0 / 12103376702013,
                  2251764453980.0 / 15575788980749, 26877169314380.0 / 34165994151039},
                 {1153189308089.0 / 22510343858157, 1772645290293.0 / 4653164025191,
                  -1672844663538.0 / 4480602732383, 2114624349019.0 / 3568978502595,
                  5198255086312.0 / 14908931495163});

}  // namespace

const Choices<Scheme>& schemes() {
  static const Choices<Scheme> choices{{{"euler", forward_euler},
                                        {"tvd-rk3", tvd_rk3},
                                        {"rk4", rk4},
                                        {"rk34", rk34},
                                        {"rk45", rk45}}};
  return choices;
}

int register_count(const Scheme& scheme) {
  int highest = 0;
  for (const Stage& stage : scheme) highest = std::max({highest, stage.output, stage.extra});
  return highest + 1;
}

}  // namespace squall
