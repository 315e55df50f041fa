#include "io/hdf5/raw_records.hpp"

#include <stdexcept>
#include <string_view>
#include <vector>

namespace squall {
namespace {

struct Block {
  std::uint64_t address;
  std::uint64_t bytes;
};

// All reads go through take_bytes and take_number, which throw std::out_of_range past the end.
std::string_view take_bytes(std::string_view& rest, std::size_t count) {
  const std::string_view taken = rest.substr(0, count);
  rest = rest.substr(count);
  return taken;
}

std::uint64_t take_number(std::string_view& rest, std::size_t bytes) {
  const std::string_view digits = take_bytes(rest, bytes);
  std::uint64_t value = 0;
  while (bytes-- > 0) value = value << 8U | static_cast<unsigned char>(digits[bytes]);
  return value;
}

class HeaderWalk {
 public:
  explicit HeaderWalk(std::istream& file)
      : file_(file),
        file_bytes_(std::max<std::streamoff>(file.seekg(0, std::ios::end).tellg(), 0)) {}

  std::optional<RawRecords> from(std::uint64_t address) {
    if (!read_prefix(address)) return std::nullopt;
    for (std::size_t i = 0; i < blocks_.size() && i < max_blocks; ++i) read_messages(blocks_[i]);
    if (!data_ || !is_in_file(*data_) || found_.record_bytes == 0 ||
        data_->bytes % found_.record_bytes != 0) {
      return std::nullopt;
    }
    found_.address = data_->address;
    found_.count = data_->bytes / found_.record_bytes;
    return found_;
  }

 private:
  static constexpr std::size_t max_blocks = 64;
  static constexpr std::uint64_t max_block_bytes = 1 << 20;

  bool is_in_file(Block block) const {
    return block.address <= file_bytes_ && block.bytes <= file_bytes_ - block.address;
  }

  std::string read(Block block) const {
    if (!is_in_file(block) || block.bytes > max_block_bytes) throw std::out_of_range("block");
    std::string bytes(block.bytes, '\0');
    file_.seekg(static_cast<std::streamoff>(block.address)).read(bytes.data(), std::ssize(bytes));
    return bytes;
  }

  bool read_prefix(std::uint64_t address) {
    const std::string prefix = read({address, 34});  // A prefix is at most 34 bytes long.
    std::string_view rest = prefix;
    if (take_bytes(rest, 5) != "OHDR\2") return false;
    const std::uint64_t flags = take_number(rest, 1);
    if ((flags & 0x20U) != 0) take_bytes(rest, 16);  // Skip the time stamps.
    if ((flags & 0x10U) != 0) take_bytes(rest, 4);   // Skip the limits on attributes.
    const std::uint64_t bytes = take_number(rest, 1U << (flags & 3U));
    order_bytes_ = (flags & 4U) != 0 ? 2 : 0;
    blocks_.push_back({address + prefix.size() - rest.size(), bytes});
    return true;
  }

  void read_messages(Block block) {
    enum : std::uint64_t { datatype = 3, layout = 8, continuation = 16 };
    enum : std::uint64_t { contiguous = 1, is_shared = 2, compound = 6 };
    const std::string messages = read(block);
    for (std::string_view rest = messages; rest.size() >= 4 + order_bytes_;) {
      const std::uint64_t type = take_number(rest, 1);
      const std::uint64_t bytes = take_number(rest, 2);
      const std::uint64_t flags = take_number(rest, 1);
      take_bytes(rest, order_bytes_);
      std::string_view body = take_bytes(rest, bytes);
      if (type == datatype && (flags & is_shared) == 0) {
        found_.datatype = body;
        if ((take_number(body, 4) & 0xfU) == compound) found_.record_bytes = take_number(body, 4);
      } else if (type == layout && take_number(body, 1) >= 3 &&
                 take_number(body, 1) == contiguous) {
        data_ = Block{take_number(body, 8), take_number(body, 8)};
      } else if (type == continuation) {  // The block's signature and checksum are left out.
        blocks_.push_back({take_number(body, 8) + 4, take_number(body, 8) - 8});
      }
    }
  }

  std::istream& file_;
  std::uint64_t file_bytes_;
  // Each message's creation order takes this many bytes before its body.
  std::size_t order_bytes_ = 0;
  std::vector<Block> blocks_;
  std::optional<Block> data_;
  RawRecords found_;
};

}  // namespace

std::optional<RawRecords> find_raw_records(std::istream& file, std::uint64_t address) {
  try {
    return HeaderWalk(file).from(address);
  } catch (const std::out_of_range&) {
    return std::nullopt;
  }
}

}  // namespace squall
