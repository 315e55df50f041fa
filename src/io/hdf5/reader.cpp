#include <cerrno>
#include <fstream>

#include "base/text.hpp"
#include "io/hdf5/library.hpp"
#include "os/file_signatures.hpp"

namespace squall {
namespace {

// This is deflate's maximum ratio, so a dataset that claims more values has not been written.
constexpr double max_values_per_byte = 1032;

// This is the newest version of the datatype message that the library can read.
constexpr int known_datatype_version = H5_VERS_MAJOR >= 2 ? 5 : H5_VERS_MINOR >= 12 ? 4 : 3;

// Moves `message` past the members' names. Returns false unless they all come, in order.
bool skip_names(std::string_view& message, const Hdf5Type& record) {
  return std::all_of(record.members.begin(), record.members.end(), [&](const Hdf5Type& member) {
    const std::size_t at = message.find(member.name + '\0');
    if (at == std::string_view::npos) return false;
    message.remove_prefix(at + member.name.size());
    return skip_names(message, member);
  });
}

// Checks the members, since the library reports no error for one that the file lacks: it leaves
// that member as it was in memory.
bool has_shape_of(hid_t stored, const Hdf5Type& type) {
  const auto check_and_close = [](hid_t part, const Hdf5Type& wanted) {
    const bool matches = part >= 0 && has_shape_of(part, wanted);
    H5Tclose(part);
    return matches;
  };
  if (type.length > 0) {
    hsize_t length = 0;
    return H5Tget_array_ndims(stored) == 1 && H5Tget_array_dims2(stored, &length) == 1 &&
           length == type.length &&
           check_and_close(H5Tget_super(stored), {type.kind, {}, 0, type.members});
  }
  return std::all_of(type.members.begin(), type.members.end(), [&](const Hdf5Type& member) {
    const int index = H5Tget_member_index(stored, member.name.c_str());
    return index >= 0 && check_and_close(H5Tget_member_type(stored, index), member);
  });
}

haddr_t header_address(hid_t file, const std::string& path) {
  H5L_info_t link;
  haddr_t address = HADDR_UNDEF;
  if (H5Lget_info(file, path.c_str(), &link, H5P_DEFAULT) < 0 || link.type != H5L_TYPE_HARD)
    return address;
#if defined(H5Lget_info_vers) && H5Lget_info_vers == 2
  H5VLnative_token_to_addr(file, link.u.token, &address);
#else
  address = link.u.address;
#endif
  return address;
}

}  // namespace

Hdf5Reader::Hdf5Reader(const std::filesystem::path& path) : Hdf5Reader(path, path.string()) {
  if (!std::ifstream(path)) throw bad_input("cannot read {}: {}", label_, std::strerror(errno));
  if (!is_hdf5(path)) refuse_as_not_hdf5(path);
  file_ = H5Fopen(path.c_str(), H5F_ACC_RDONLY, access_options());
  if (file_ < 0)
    throw bad_input("{}: the file is damaged or cut short; was it copied whole?", label_);
}

bool Hdf5Reader::has(const std::string& path) const {
  return H5LTpath_valid(file_, path.c_str(), false) > 0;
}

bool Hdf5Reader::has_attribute(const std::string& path, const std::string& name) const {
  return H5Aexists_by_name(file_, path.c_str(), name.c_str(), H5P_DEFAULT) > 0;
}

std::vector<std::string> Hdf5Reader::children(const std::string& group) const {
  std::vector<std::string> names;
  const auto add = [](hid_t /*group*/, const char* name, const H5L_info_t* /*link*/, void* list) {
    static_cast<std::vector<std::string>*>(list)->emplace_back(name);
    return 0;
  };
  if (!has(group)) return names;
  check(H5Literate_by_name(file_, group.c_str(), H5_INDEX_NAME, H5_ITER_INC, nullptr, add, &names,
                           H5P_DEFAULT));
  return names;
}

Extents Hdf5Reader::extents(const std::string& path) const {
  if (const std::optional<RawRecords> raw = raw_records(path)) return {raw->count};
  Extents sizes = extents_of(Handle(check(H5Dget_space(open_dataset(path)))));
  hsize_t file_bytes = 0;
  check(H5Fget_filesize(file_, &file_bytes));
  double values = 1;
  for (const std::size_t size : sizes)
    values *= static_cast<double>(std::max<std::size_t>(size, 1));
  if (values > max_values_per_byte * static_cast<double>(file_bytes))
    throw error(path, "is larger than the file can hold");
  return sizes;
}

std::string Hdf5Reader::dimension_label(const std::string& path, int dimension) const {
  const Handle dataset = open_dataset(path);
  std::string label(check(H5DSget_label(dataset, dimension, nullptr, 0)), '\0');
  check(H5DSget_label(dataset, dimension, label.data(), label.size() + 1));
  return label;
}

bool Hdf5Reader::holds(const std::string& path, const Hdf5Type& record) const {
  if (const std::optional<RawRecords> raw = raw_records(path)) {
    std::string_view message = raw->datatype;
    return raw->record_bytes == record.bytes() && skip_names(message, record);
  }
  return has_shape_of(Handle(check(H5Dget_type(open_dataset(path)))), record);
}

std::string Hdf5Reader::text(const std::string& path) const {
  std::vector<std::string> all = texts(path);
  if (all.size() != 1) throw error(path, "is not one piece of text");
  return std::move(all.front());
}

std::vector<std::string> Hdf5Reader::texts(const std::string& path) const {
  constexpr std::size_t max_bytes = 16 << 20;
  const Handle dataset = open_dataset(path);
  const Handle type(check(H5Dget_type(dataset)));
  const std::size_t count = value_count(extents(path));
  const std::size_t width = H5Tget_size(type);
  if (H5Tget_class(type) != H5T_STRING || width == 0 || count > max_bytes / width)
    throw error(path, "is not text of up to 16 MiB");
  std::vector<std::byte> bytes(count * width + 1);
  check(H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes.data()));

  std::vector<std::string> all;
  const std::byte* next = bytes.data();
  for (std::size_t i = 0; i < count; ++i) {
    if (H5Tis_variable_str(type) > 0) {
      char* const text = unpack<char*>(next);
      all.emplace_back(text != nullptr ? text : "");
      H5free_memory(text);
    } else {
      const auto* const text = reinterpret_cast<const char*>(next + i * width);
      all.emplace_back(text, strnlen(text, width));
    }
  }
  return all;
}

void Hdf5Reader::read_range(const std::string& path, const Hdf5Type& type, std::size_t row_values,
                            std::size_t first, std::size_t count, void* values) const {
  const Extents sizes = extents(path);
  const std::size_t rows = sizes.empty() ? 1 : sizes.front();
  if (value_count(sizes) != rows * row_values || first > rows || count > rows - first ||
      !holds(path, type)) {
    throw error(path, "does not have the size or the type that it should");
  }
  if (count == 0) return;
  if (const std::optional<RawRecords> raw = raw_records(path)) {
    std::ifstream file(path_, std::ios::binary);
    file.seekg(static_cast<std::streamoff>(raw->address + first * raw->record_bytes));
    file.read(static_cast<char*>(values), static_cast<std::streamsize>(count * raw->record_bytes));
    check(file ? 0 : -1);
    return;
  }
  const Handle dataset = open_dataset(path);
  const Handle space(check(H5Dget_space(dataset)));
  check(H5Dread(dataset, make_type(type), select_rows(space, first, count), space, H5P_DEFAULT,
                values));
}

// Rows that lie near each other are read together, with those between them.
void Hdf5Reader::read_rows(const std::string& path, const Hdf5Type& type, std::size_t row_values,
                           std::span<const int> rows, void* values) const {
  constexpr std::size_t max_gap_bytes = 256 << 10;
  constexpr std::size_t max_window_bytes = 8 << 20;
  const std::size_t row_bytes = row_values * type.bytes();
  auto* next = static_cast<std::byte*>(values);
  std::vector<std::byte> window;
  while (!rows.empty()) {
    std::size_t count = 1;
    while (count < rows.size() && (rows[count] - rows[count - 1]) * row_bytes <= max_gap_bytes &&
           (rows[count] - rows.front()) * row_bytes < max_window_bytes) {
      ++count;
    }
    const std::size_t span = rows[count - 1] - rows.front() + 1;
    window.resize(span * row_bytes);
    read_range(path, type, row_values, rows.front(), span, window.data());
    for (const int row : rows.first(count))
      next = std::copy_n(&window[(row - rows.front()) * row_bytes], row_bytes, next);
    rows = rows.subspan(count);
  }
}

void Hdf5Reader::read_attribute(const std::string& path, const std::string& name,
                                const Hdf5Type& type,
                                const std::function<void*(std::size_t)>& make_room) const {
  if (!has_attribute(path, name)) throw error(path, fmt::format("lacks its attribute '{}'", name));
  const Handle attribute(
      check(H5Aopen_by_name(file_, path.c_str(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT)));
  const std::size_t count = value_count(extents_of(Handle(check(H5Aget_space(attribute)))));
  if (count > H5Aget_storage_size(attribute)) throw error(path, "has a damaged attribute");
  if (count > 0) check(H5Aread(attribute, make_type(type), make_room(count)));
}

std::optional<RawRecords> Hdf5Reader::raw_records(const std::string& path) const {
  if (!has(path) || Handle(H5Dopen2(file_, path.c_str(), H5P_DEFAULT)) >= 0) return std::nullopt;
  std::ifstream file(path_, std::ios::binary);
  std::optional<RawRecords> found = find_raw_records(file, header_address(file_, path));
  if (found && found->datatype_version() > known_datatype_version) return found;
  throw error(path,
              fmt::format("is damaged, or in a form that HDF5 {}.{} cannot read; build Squall "
                          "with a newer HDF5, or make the file again",
                          H5_VERS_MAJOR, H5_VERS_MINOR));
}

Error Hdf5Reader::error(const std::string& path, std::string_view problem) const {
  return bad_input("{}: /{} {}", label_, excerpt(path), problem);
}

std::string hdf5_version() {
  unsigned major = 0;
  unsigned minor = 0;
  unsigned release = 0;
  H5get_libversion(&major, &minor, &release);
  return fmt::format("HDF5 {}.{}.{}", major, minor, release);
}

bool is_hdf5(const std::filesystem::path& path) {
  std::string start(8, '\0');
  std::error_code ignored;
  // A pipe can be read only once.
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == "\x89HDF\r\n\x1a\n";
}

}  // namespace squall
