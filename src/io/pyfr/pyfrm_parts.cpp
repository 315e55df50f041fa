// The part of PyfrmReader that deals with partitionings.
#include <fmt/ranges.h>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "io/pyfr/pyfrm_layout.hpp"
#include "io/pyfr/pyfrm_reader.hpp"

namespace squall {
namespace {

// Says whether the offsets ascend and lie within [0, size].
bool are_offsets(const std::vector<std::int64_t>& offsets, std::size_t size) {
  return !offsets.empty() && offsets.front() >= 0 &&
         std::is_sorted(offsets.begin(), offsets.end()) &&
         std::cmp_less_equal(offsets.back(), size);
}

}  // namespace

void PyfrmReader::require_partitioning(const std::string& name) const {
  const std::vector<std::string> names = partitioning_names();
  if (!contains(names, name)) {
    throw bad_input("{} has no partitioning called '{}'; it has {}", file_.label(), excerpt(name),
                    names.empty() ? "none" : excerpt(fmt::to_string(fmt::join(names, ", "))));
  }
}

StoredPartitioning PyfrmReader::partitioning(const std::string& name) const {
  require_partitioning(name);
  const std::string path = pyfrm::partitioning_path(name) + "/eles";
  const auto regions = file_.attribute<std::int64_t>(path, "regions", {Hdf5Type::int64});
  const std::size_t columns = file_.children("eles").size() + 1;
  StoredPartitioning stored{
      name, std::vector<PerShape<StoredPartitioning::Range>>(regions.size() / columns)};
  if (regions.size() % columns != 0 || !are_offsets(regions, value_count(file_.extents(path))))
    throw damaged(stored);

  for (const Shape shape : all_shapes) {
    if (!file_.has(pyfrm::elements_path(shape))) continue;
    const std::size_t column = shape == Shape::tri ? columns - 2 : 0;
    for (std::size_t rank = 0; rank < stored.parts.size(); ++rank) {
      const std::size_t first = regions[rank * columns + column];
      stored.parts[rank][shape] = {first, regions[rank * columns + column + 1] - first};
    }
  }
  return stored;
}

ElementLists PyfrmReader::members(const StoredPartitioning& partitioning, int rank) const {
  ElementLists lists;
  for (const Shape shape : all_shapes) {
    const auto [first, count] = partitioning.parts[rank][shape];
    std::vector<int>& list = lists[shape];
    list.resize(count);
    file_.read_range(pyfrm::partitioning_path(partitioning.name) + "/eles", {Hdf5Type::int32}, 1,
                     first, count, list.data());
    std::sort(list.begin(), list.end());
    if (count > 0 && (list.front() < 0 || list.back() >= counts_[shape]))
      throw damaged(partitioning);
  }
  return lists;
}

std::vector<int> PyfrmReader::neighbours(const StoredPartitioning& partitioning, int rank) const {
  if (partitioning.parts.size() == 1) return {};
  const std::string path = pyfrm::partitioning_path(partitioning.name) + "/neighbours";
  const auto regions = file_.attribute<std::int64_t>(path, "regions", {Hdf5Type::int64});
  const auto all = file_.read_all<int>(path, {Hdf5Type::int32});
  const auto is_part = [&](int part) { return part >= 0 && part < std::ssize(partitioning.parts); };
  if (regions.size() != partitioning.parts.size() + 1 || !are_offsets(regions, all.size()) ||
      !std::all_of(all.begin(), all.end(), is_part)) {
    throw damaged(partitioning);
  }
  return {all.begin() + regions[rank], all.begin() + regions[rank + 1]};
}

Owners PyfrmReader::owners(const StoredPartitioning& partitioning) const {
  Owners owners;
  for (const Shape shape : all_shapes) owners[shape].assign(counts_[shape], -1);
  Index left = sum_over(counts_);
  for (int rank = 0; rank < std::ssize(partitioning.parts); ++rank) {
    const ElementLists lists = members(partitioning, rank);
    if (sum_over(lists, [](const auto& list) { return list.size(); }) == 0)
      throw damaged(partitioning);
    for (const Shape shape : all_shapes) {
      for (const int element : lists[shape]) {
        if (std::exchange(owners[shape][element], rank) != -1) throw damaged(partitioning);
        --left;
      }
    }
  }
  if (left != 0) throw damaged(partitioning);
  return owners;
}

// Reads the part and the elements round it, and cuts the part out of those.
MeshPart PyfrmReader::read_part(const StoredPartitioning& partitioning, int rank) const {
  const ElementLists own = members(partitioning, rank);
  ElementLists near = own;
  for (const Shape shape : all_shapes) {
    for (const Element& element : read_block(shape, own[shape]).elements) {
      for (const FaceLink& link : element.links) {
        if (link.element != FaceLink::none && position_in(own[link.shape], link.element) < 0)
          near[link.shape].push_back(link.element);
      }
    }
  }

  Owners owners;
  for (const Shape shape : all_shapes) {
    sort_unique(near[shape]);
    owners[shape].assign(near[shape].size(), -1);
  }
  const auto claim = [&](int owner, const ElementLists& lists) {
    for (const Shape shape : all_shapes) {
      for (const int element : lists[shape]) {
        if (const int i = position_in(near[shape], element); i >= 0) owners[shape][i] = owner;
      }
    }
  };
  for (const int other : neighbours(partitioning, rank)) claim(other, members(partitioning, other));
  claim(rank, own);
  for (const std::vector<int>& list : owners.values) {
    if (contains(list, -1)) throw damaged(partitioning);
  }

  const Mesh mesh = read(near);
  MeshPart part = MeshCutter(mesh, owners, static_cast<int>(partitioning.parts.size())).part(rank);
  for (const Shape shape : all_shapes) {
    part.blocks[shape].header.in_mesh = counts_[shape];
    for (PartElement& element : part.blocks[shape].elements)
      element.mesh_index = near[shape][element.mesh_index];
  }
  return part;
}

Error PyfrmReader::damaged(const StoredPartitioning& partitioning) const {
  return bad_input(
      "{}: the partitioning '{}' is damaged or has an empty part; make it again with "
      "squall partition add -f",
      file_.label(), excerpt(partitioning.name));
}

}  // namespace squall
