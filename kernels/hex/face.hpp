// What a worker must know about one face of the hexahedra in its lanes.
#pragma once

#include "kernels/patch/hex_tables.hpp"
#include "kernels/stage.hpp"

namespace squall {

// A flag is a condition that may hold in only some lanes.
template <class Mask>
struct Flag {
  Mask lanes;
  bool any;
};

template <class Mask>
struct HexFace {
  Flag<Mask> is_left, is_boundary, is_wall, is_no_slip, is_isothermal;
  Flag<Mask> has_curved_normal, is_curved, has_slots, sends_flux, gets_flux;

  // `flag(test)` applies a test to the link of each lane. Conditions on the arguments let NVRTC
  // drop the code that a case does not need.
  template <class T, class MakeFlag>
  SQUALL_INLINE static HexFace of(const StageArguments<T>& stage, const HexTables<T>& tables,
                                  const MakeFlag& flag) {
    const bool has_boundaries = stage.outbox.boundary_faces > 0;
    const bool can_curve = tables.curved_patches != nullptr;
    const auto trait = [&](bool FaceTraits<bool>::*which) {
      return flag(
          [&](const HexLink& link) { return has_boundaries && traits_of(link.kind).*which; });
    };
    return {flag([](const HexLink& link) { return link.is_left; }),
            trait(&FaceTraits<bool>::is_boundary),
            trait(&FaceTraits<bool>::is_wall),
            trait(&FaceTraits<bool>::is_no_slip),
            trait(&FaceTraits<bool>::is_isothermal),
            flag([&](const HexLink& link) { return can_curve && link.has_curved_normal; }),
            flag([&](const HexLink& link) { return can_curve && link.is_curved; }),
            flag([](const HexLink& link) { return link.write_slot != HexLink::none; }),
            flag([](const HexLink& link) { return link.write_flux != HexLink::none; }),
            flag([](const HexLink& link) { return link.read_flux != HexLink::none; })};
  }

  SQUALL_INLINE FaceTraits<Mask> traits() const {
    return {is_boundary.lanes, is_wall.lanes, is_no_slip.lanes, is_isothermal.lanes,
            is_no_slip.any};
  }
};

}  // namespace squall
