#include <cstdlib>

#include "support/boards.hpp"
#include "support/this_system.hpp"

namespace lanelife::test {
namespace {

/// Starts each test without LANELIFE_KERNEL, and puts it back afterwards.
class Dispatch : public testing::Test {
 protected:
  void SetUp() override {
    if (const char* value = std::getenv("LANELIFE_KERNEL")) saved_ = value;
    set_default("");
  }
  void TearDown() override { set_default(saved_); }
  static void set_default(const std::string& name) {
    test::set_environment("LANELIFE_KERNEL", name);
  }

 private:
  std::string saved_;
};

TEST_F(Dispatch, ListsTheSameNamesEverywhere) {
  EXPECT_THAT(kernel_names(), testing::ElementsAre("avx512", "avx2", "sse2", "neon", "simd128",
                                                   "portable", "scalar", "rotate", "table"));
}

TEST_F(Dispatch, DefaultsToTheFirstThatIsSupported) {
  const std::vector<KernelInfo> list = kernels();
  EXPECT_EQ(Engine().kernel(), std::ranges::find_if(list, &KernelInfo::supported)->name);
}

TEST_F(Dispatch, AForcedKernelRunsOrIsAnError) {
  for (const KernelInfo& kernel : kernels()) {
    const EngineOptions options{.kernel = std::string(kernel.name)};
    if (kernel.supported) {
      EXPECT_EQ(Engine(options).kernel(), kernel.name);
    } else {
      EXPECT_THAT([&] { Engine{options}; }, fails_with(ErrorCode::unsupported, "cannot run"));
    }
  }
  EXPECT_THAT([] { Engine({.kernel = "avx3"}); },
              fails_with(ErrorCode::invalid_argument, "'avx3' is unknown; choose from"));
}

TEST_F(Dispatch, TheEnvironmentSetsOnlyTheDefault) {
  set_default("table");
  EXPECT_EQ(default_kernel(), "table");
  EXPECT_EQ(Universe().kernel(), "table");
  set_default("typo");
  EXPECT_THAT([] { Engine(); }, fails_with(ErrorCode::invalid_argument, "LANELIFE_KERNEL"));
  EXPECT_EQ(Engine({.kernel = "portable"}).kernel(), "portable");
}

}  // namespace
}  // namespace lanelife::test
