#include "device/kernel_cache.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <future>

#include "os/file_lock.hpp"

namespace squall::test {
namespace {

class KernelCache : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(directory_); }

  std::string get(const std::string& recipe) {
    return cached(directory_ / "cache", recipe, [&] {
      ++made_;
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      return image(recipe);
    });
  }

  static std::string image(const std::string& recipe) {
    return std::string("\0\n", 2) + std::string(100000, 'x') + recipe;
  }

  std::filesystem::path directory_ = testing::TempDir() + "squall-" + std::to_string(getpid());
  std::atomic<int> made_ = 0;
};

TEST_F(KernelCache, MakesEachRecipeOnce) {
  for (const char* recipe : {"a", "b", "a", "b"}) EXPECT_EQ(get(recipe), image(recipe));
  EXPECT_EQ(made_, 2);
}

TEST_F(KernelCache, ReplacesADamagedEntry) {
  get("a");
  for (const int size : {5000, 0}) {
    std::filesystem::resize_file(*std::filesystem::directory_iterator(directory_ / "cache"), size);
    EXPECT_EQ(get("a"), image("a"));
    EXPECT_EQ(get("a"), image("a"));
  }
  EXPECT_EQ(made_, 3);
}

TEST_F(KernelCache, WorksWithoutAWritableDirectory) {
  std::ofstream(directory_) << "a file, where the directory should be";
  EXPECT_EQ(get("a"), image("a"));
}

TEST_F(KernelCache, MakesAnEntryOnceForAllWhoAskAtOnce) {
  std::vector<std::future<std::string>> results(8);
  for (auto& result : results) result = std::async(std::launch::async, [&] { return get("a"); });
  for (auto& result : results) EXPECT_EQ(result.get(), image("a"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(directory_ / "cache"), {}), 1);
  EXPECT_EQ(made_, 1);
}

TEST_F(KernelCache, DoesNotWaitForeverForAStoppedHolder) {
  const FileLock held(directory_, std::chrono::seconds(0));
  auto second = std::async(std::launch::async,
                           [&] { const FileLock lock(directory_, std::chrono::seconds(1)); });
  EXPECT_EQ(second.wait_for(std::chrono::milliseconds(500)), std::future_status::timeout);
  EXPECT_EQ(second.wait_for(std::chrono::minutes(1)), std::future_status::ready);
}

}  // namespace
}  // namespace squall::test
