#include "io/output/restart_pointer.hpp"

#include "os/text_file.hpp"
#include "support/scratch_folder.hpp"

namespace squall::test {
namespace {

using RestartPointers = InScratchFolder;

TEST_F(RestartPointers, NameOnlyWholeSolutionsAndNeverGoBack) {
  const std::filesystem::path file = folder / "newest";
  RestartPointer pointer(file);
  Destination earlier(folder / "1.pyfrs");
  Destination later(folder / "2.pyfrs");
  pointer.follow(earlier);
  pointer.follow(later);
  EXPECT_FALSE(std::filesystem::exists(file));
  write_lines(later, "");
  write_lines(earlier, "");
  EXPECT_EQ(read_text_file(file, 4096), later.path.string() + '\n');
  pointer.withdraw();
  EXPECT_FALSE(std::filesystem::exists(file));
}

}  // namespace
}  // namespace squall::test
