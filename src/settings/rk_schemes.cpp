#include "settings/rk_schemes.hpp"

#include <algorithm>

namespace squall {
namespace {

// In each table a row is: update, input, output, weight, next time, base, extra, its weight.

const Scheme forward_euler{{Update::from_input, 0, 0, 1, 1}};

// Shu and Osher, J. Comput. Phys. 77 (1988), 439-471.
const Scheme tvd_rk3{
    {Update::from_input, 0, 1, 1, 1},
    {Update::convex, 1, 1, 1.0 / 4, 0.5, 0},
    {Update::convex, 1, 0, 2.0 / 3, 1, 0},
};

// This form of the classical scheme needs three registers and 13 reads and writes. It keeps the
// stage states u1, u2 and u3, not their right-hand sides. The third stage combines them into d =
// ((u1 - u0) + 2 (u2 - u3))/3, and the step ends at u3 + d + dt k4/6.
const Scheme rk4{
    {Update::from_input, 0, 1, 0.5, 0.5},
    {Update::from_base, 1, 2, 0.5, 0.5, 0},
    {Update::rk4_stage3, 2, 2, 1, 1, 0, 1},
    {Update::rk4_stage4, 2, 0, 1.0 / 6, 1, 0, 1},
};

// This form of the classical scheme keeps a running sum, and needs 16 reads and writes.
const Scheme rk4_summed{
    {Update::start_sum, 0, 1, 0.5, 0.5, 0, 2, 1.0 / 6},
    {Update::add_to_sum, 1, 1, 0.5, 0.5, 0, 2, 1.0 / 3},
    {Update::add_to_sum, 1, 1, 1, 1, 0, 2, 1.0 / 3},
    {Update::from_base, 1, 0, 1.0 / 6, 1, 2},
};

// The odd stages add two increments at once to the error.
Update embedded_form(std::size_t stage, bool is_last) {
  if (is_last) return Update::embedded_last;
  if (stage < 2) return stage == 0 ? Update::embedded_first : Update::embedded_set;
  return stage % 2 == 0 ? Update::embedded_skip : Update::embedded_add;
}

// The schemes are from Kennedy, Carpenter and Lewis, Appl. Numer. Math. 35 (2000), 177-219. A
// stage's input is the sum of b_i dt k_i so far, with a_i in place of the latest b_i; `embedded` is
// the lower order's b.
//
// In the plain form, register 0 holds that sum. The adaptive one keeps the latest dt k_i instead,
// and so needs to touch the error only at every other stage.
SchemeFamily two_register(int order, double stability_limit, const std::vector<double>& a,
                          const std::vector<double>& b, const std::vector<double>& embedded) {
  SchemeFamily family{order, stability_limit, {}, {}};
  double summed = 0;
  for (std::size_t i = 0; i < b.size(); summed += b[i++]) {
    const bool is_last = i == a.size();
    const int input = i == 0 ? 0 : 1;
    const double weight = is_last ? b[i] : a[i];
    const double next_time = is_last ? 1 : summed + a[i];
    family.plain.push_back({is_last ? Update::from_base : Update::start_sum, input, is_last ? 0 : 1,
                            weight, next_time, 0, 0, b[i]});

    family.adaptive.push_back({embedded_form(i, is_last), input, proposal_register, weight,
                               next_time, 0, 2, i == 0 ? 0 : b[i - 1] - a[i - 1],
                               b[i] - embedded[i], i % 2 == 1 ? b[i - 1] - embedded[i - 1] : 0});
  }
  family.filtered = family.plain;
  return family;
}

const SchemeFamily rk34 =
    two_register(3, 2.785,
                 {11847461282814.0 / 36547543011857, 3943225443063.0 / 7078155732230,
                  -346793006927.0 / 4029903576067},
                 {1017324711453.0 / 9774461848756, 8237718856693.0 / 13685301971492,
                  57731312506979.0 / 19404895981398, -101169746363290.0 / 37734290219643},
                 {15763415370699.0 / 46270243929542, 514528521746.0 / 5659431552419,
                  27030193851939.0 / 9429696342944, -69544964788955.0 / 30262026368149});

const SchemeFamily rk45 =
    two_register(4, 4.817,
                 {970286171893.0 / 4311952581923, 6584761158862.0 / 12103376702013,
                  2251764453980.0 / 15575788980749, 26877169314380.0 / 34165994151039},
                 {1153189308089.0 / 22510343858157, 1772645290293.0 / 4653164025191,
                  -1672844663538.0 / 4480602732383, 2114624349019.0 / 3568978502595,
                  5198255086312.0 / 14908931495163},
                 {1016888040809.0 / 7410784769900, 11231460423587.0 / 58533540763752,
                  -1563879915014.0 / 6823010717585, 606302364029.0 / 971179775848,
                  1097981568119.0 / 3980877426909});

}  // namespace

const Choices<SchemeFamily>& schemes() {
  static const Choices<SchemeFamily> choices{{{"euler", {1, 2, forward_euler, forward_euler}},
                                              {"tvd-rk3", {3, 2.513, tvd_rk3, tvd_rk3}},
                                              {"rk4", {4, rk4_stability_limit, rk4, rk4_summed}},
                                              {"rk34", rk34},
                                              {"rk45", rk45}}};
  return choices;
}

int register_count(const Scheme& scheme) {
  int highest = 0;
  for (const Stage& stage : scheme) {
    highest = std::max(
        {highest, stage.output, stage.extra, uses_error(stage.update) ? error_register : 0});
  }
  return highest + 1;
}

}  // namespace squall
