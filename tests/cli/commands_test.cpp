#include <filesystem>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <lanelife/io.hpp>
#include <lanelife/lanelife.hpp>

#include "fixture.hpp"

namespace lanelife::test {
namespace {

using Json = nlohmann::ordered_json;
using Words = std::vector<std::string>;

Words keys_of(const Json& object) {
  Words keys;
  for (const auto& item : object.items()) keys.push_back(item.key());
  return keys;
}

class Commands : public CommandLine {
 protected:
  Json run(const std::string& arguments, const RunOptions& options = {}) {
    return Json::parse(succeed("run " + arguments + " --json", options));
  }

  [[nodiscard]] io::Pattern load(const std::string& name) const {
    return io::load(sandbox.folder() / name);
  }
};

TEST_F(Commands, OptionsSettleWhatAFileLeavesOpen) {
  sandbox.write("dashes.txt", "-@-\n@-@\n");
  sandbox.write("pairs.txt", "0 0\n0 1\n");
  sandbox.write("large.pbm", "P1 6 4 001111 001111 111111 111111");
  const auto population = [&](const std::string& input) {
    const Outcome outcome = lanelife("run --steps 0 --json " + input);
    EXPECT_EQ(outcome.err, "");
    return Json::parse(outcome.out).at("population");
  };
  EXPECT_EQ(population("dashes.txt --live-symbols @"), 3);
  EXPECT_EQ(population("pairs.txt --input-format grid"), 1);
  EXPECT_EQ(population("pairs.txt --input-format coordinates"), 2);
  EXPECT_EQ(population("large.pbm --invert --cell-pixels 2"), 1);
  EXPECT_EQ(population("large.pbm --no-invert --cell-pixels 1"), 20);
  for (const std::string input :
       {"large.pbm --invert --no-invert", "--soup 1 --size 4x4 --invert"}) {
    const Outcome outcome = lanelife("run --steps 0 " + input);
    EXPECT_TRUE(outcome.status == 2 && contains(outcome.err, "--invert")) << outcome;
  }
}

TEST_F(Commands, SettleGivesTheCycleAndSavesItsFirstGeneration) {
  const std::string pentomino = " patterns/r-pentomino.rle --size 20x20";
  const Json result = Json::parse(succeed("settle" + pentomino + " --json -o settled.rle"));
  EXPECT_EQ(keys_of(result), (Words{"generation", "population", "bounding_box", "rule", "kernel",
                                    "threads", "seconds", "transient", "period"}));
  EXPECT_EQ(result["generation"], 60);
  EXPECT_EQ(result["population"], 7);
  EXPECT_EQ(result["transient"], 60);
  EXPECT_EQ(result["period"], 1);
  run(pentomino.substr(1) + " --steps 60 -o stepped.rle");
  EXPECT_EQ(sandbox.read("settled.rle"), sandbox.read("stepped.rle"));

  run(pentomino.substr(1) + " --steps 25 -o part.rle");
  EXPECT_TRUE(succeed("settle part.rle --max-steps 36")
                  .starts_with("transient     60\nperiod        1\ngeneration    60\n"));
}

TEST_F(Commands, SettleClaimsNothingAtItsLimit) {
  const Outcome torus = lanelife("settle patterns/glider.rle --size 20x20 --max-steps 79 --json");
  EXPECT_EQ(torus.status, 3);
  EXPECT_TRUE(contains(torus.err, "within 79 generations; raise --max-steps")) << torus;
  const Json result = Json::parse(torus.out);
  EXPECT_EQ(result["generation"], 79);
  EXPECT_TRUE(result.at("transient").is_null() && result.at("period").is_null());

  const Outcome plane = lanelife("settle patterns/glider.rle -o far.rle");
  EXPECT_EQ(plane.status, 3);
  EXPECT_TRUE(contains(plane.err, "--size") && contains(plane.out, "period        unknown"))
      << plane;
  EXPECT_EQ(load("far.rle").generation, 1'000'000);
}

TEST_F(Commands, RunStreamsCsv) {
  const std::string header = "generation,population,density\n";
  EXPECT_EQ(succeed("run patterns/glider.rle --size 20x20 --steps 25 --csv --every 10 -o a.rle"),
            header + "0,5,0.0125\n10,5,0.0125\n20,5,0.0125\n25,5,0.0125\n");
  EXPECT_EQ(succeed("run a.rle --steps 0 --csv"), header + "25,5,0.0125\n");
  EXPECT_EQ(succeed("run patterns/r-pentomino.rle --steps 2 --csv"), header + "0,5,\n1,6,\n2,7,\n");
}

TEST_F(Commands, RunPrintsOneJsonObject) {
  const Json result = run("patterns/glider.rle --steps 400 --kernel portable --threads 1");
  EXPECT_EQ(keys_of(result), (Words{"generation", "population", "bounding_box", "rule", "kernel",
                                    "threads", "seconds"}));
  EXPECT_EQ(result["generation"], 400);
  EXPECT_EQ(result["population"], 5);
  EXPECT_EQ(result["bounding_box"], Json({100, 100, 102, 102}));
  EXPECT_EQ(result["rule"], "B3/S23");
  EXPECT_EQ(result["kernel"], "portable");
  EXPECT_EQ(result["threads"], 1);
  EXPECT_GT(result["seconds"], 0.0);
}

TEST_F(Commands, RunPrintsATableWithoutJson) {
  const std::string table = succeed("run patterns/glider.rle --steps 4");
  EXPECT_TRUE(table.starts_with(
      "generation    4\npopulation    5\nbounding box  3x3 at (1, 1)\nrule          B3/S23\n"))
      << table;
}

TEST_F(Commands, ShippedPatternsHaveTheirKnownAnswers) {
  EXPECT_EQ(run("patterns/r-pentomino.rle --steps 1103")["population"], 116);
  EXPECT_EQ(run("patterns/acorn.rle --steps 5206")["population"], 633);
  EXPECT_EQ(run("patterns/gosper-gun.rle --steps 300")["population"], 36 + 10 * 5);
  EXPECT_EQ(run("patterns/lidka.rle --steps 30000")["population"], 1623);
}

TEST_F(Commands, NoSkipGivesTheSameCellsFromTheWholeBoundingBox) {
  const std::string acorn = "patterns/acorn.rle --steps 5206";
  run(acorn + " --max-memory 1M -o on.rle");
  run(acorn + " --no-skip -o off.rle");
  EXPECT_EQ(load("on.rle"), load("off.rle"));
  EXPECT_TRUE(contains(lanelife("run " + acorn + " --no-skip --max-memory 1M").err, "growing"));
}

TEST_F(Commands, RunReadsStandardInputAndAnEmptyWorldHasNoBox) {
  const RunOptions diehard{.input = "x = 8, y = 3\n6bo$2o$bo3b3o!\n"};
  EXPECT_EQ(run("- --steps 129", diehard)["population"], 2);
  const Json end = run("- --steps 130", diehard);
  EXPECT_EQ(end["population"], 0);
  EXPECT_EQ(end.at("bounding_box"), nullptr);
}

TEST_F(Commands, BoundsComeFromTheFirstSourceThatGivesThem) {
  sandbox.write("walled.rle", "x = 3, y = 1, rule = B3/S23:P9,8\n3o!\n");
  sandbox.write("image.pbm", "P4\n8 2\n\x70\x01");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"walled.rle --rule B3/S23:T5,6", "B3/S23:T5,6"},
      {"walled.rle --rule B3/S23:T5,6 --size 5x6", "B3/S23:T5,6"},
      {"walled.rle --rule B3/S23:T0,0", "B3/S23"},
      {"walled.rle --size 5x6", "B3/S23:P5,6"},
      {"patterns/glider.rle --size 5x6", "B3/S23:T5,6"},
      {"walled.rle --rule 23/3", "B3/S23:P9,8"},
      {"image.pbm", "B3/S23:T8,2"},
      {"--soup 0.5 --size 5x6", "B3/S23:T5,6"},
      {"--soup 0.5 --rule B3/S23:P5,6", "B3/S23:P5,6"},
  };
  for (const auto& [input, rule] : cases)
    EXPECT_EQ(run(input + " --steps 0")["rule"], rule) << input;
}

TEST_F(Commands, ASoupIsTheLibrarysAndFillsItsBounds) {
  succeed("run --soup 0.3 --seed 7 --index 2 --size 131x70 --steps 25 -o end.pbm");
  Board expected = soup({131, 70}, {.density = 0.3, .seed = 7, .index = 2});
  Engine({.kernel = "scalar"}).step(expected, 25);
  EXPECT_TRUE(load("end.pbm").cells == CellSet(expected, {-65, -35}));

  succeed("convert --soup 0.5 --size 64x64 -o start.rle");
  EXPECT_TRUE(load("start.rle").cells == CellSet(soup({64, 64}), {-32, -32}));
}

TEST_F(Commands, AResumedRunEqualsAnUninterruptedOne) {
  for (const std::string start : {"patterns/acorn.rle", "patterns/acorn.rle --size 41x30",
                                  "--soup 0.4 --rule B3/S23:P70,33"}) {
    succeed("run " + start + " --steps 250 -o whole.rle");
    EXPECT_EQ(load("whole.rle").generation, 250U);
    for (const std::string file : {"part.rle", "part.pbm"}) {
      succeed("run " + start + " --steps 100 -o " + file);
      succeed("run " + file + " --steps 150 -o resumed.rle");
      EXPECT_TRUE(load("resumed.rle").cells == load("whole.rle").cells) << start << ", " << file;
      EXPECT_EQ(load("resumed.rle").bounds, load("whole.rle").bounds);
      EXPECT_EQ(load("resumed.rle").generation, 250U);
    }
  }
}

TEST_F(Commands, RunMayReplaceItsInputAndKeepsTheCredits) {
  succeed("run patterns/acorn.rle --steps 3 -o patterns/acorn.rle");
  const io::Pattern saved = load("patterns/acorn.rle");
  EXPECT_EQ(saved.generation, 3U);
  EXPECT_EQ(saved.name, "Acorn");
  EXPECT_EQ(saved.author, "Charles Corderman");
}

TEST_F(Commands, ConvertIsSilentAndLosesNoCell) {
  EXPECT_EQ(succeed("convert patterns/glider.rle -o glider.pbm"), "");
  EXPECT_TRUE(sandbox.read("glider.pbm").ends_with("3 3\n\x40\x20\xe0"));
  succeed("convert - --output back.rle", {.input = sandbox.read("glider.pbm")});
  EXPECT_TRUE(load("back.rle").cells == load("patterns/glider.rle").cells);
  EXPECT_TRUE(load("back.rle").bounds.whole_plane());
}

TEST_F(Commands, KernelsListsEveryKernelAndDefaultsToTheFirstSupported) {
  const Json list = Json::parse(succeed("kernels --json"));
  const std::string table = succeed("kernels");
  ASSERT_EQ(list.size(), kernels().size());
  bool found_default = false;
  auto entry = list.begin();
  for (const KernelInfo& kernel : kernels()) {
    const bool is_default = kernel.supported && !found_default;
    found_default |= is_default;
    EXPECT_EQ(
        *entry++,
        Json({{"name", kernel.name}, {"supported", kernel.supported}, {"default", is_default}}));
    EXPECT_TRUE(contains(table, std::string(kernel.description))) << table;
  }
}

TEST_F(Commands, EveryKernelCanBeForcedAndGivesTheSameFile) {
  const std::string start = "--soup 0.5 --size 200x50 --steps 20";
  succeed("run " + start + " --threads 1 -o expected.pbm");
  for (const KernelInfo& kernel : kernels()) {
    if (!kernel.supported) continue;
    const std::string name(kernel.name);
    EXPECT_EQ(run(start + " -o actual.pbm --kernel " + name)["kernel"], name);
    EXPECT_EQ(sandbox.read("actual.pbm"), sandbox.read("expected.pbm")) << name;
  }
}

TEST_F(Commands, TheEnvironmentSetsTheKernelUnlessTheFlagDoes) {
  const RunOptions table{.environment = {{"LANELIFE_KERNEL", "table"}}};
  EXPECT_EQ(run("patterns/glider.rle --steps 1", table)["kernel"], "table");
  EXPECT_EQ(run("patterns/glider.rle --steps 1 --kernel rotate", table)["kernel"], "rotate");
  for (const Json& kernel : Json::parse(succeed("kernels --json", table))) {
    EXPECT_EQ(kernel["default"], kernel["name"] == "table");
  }
}

TEST_F(Commands, RunUsesEveryCoreByDefault) {
  const Universe every_core({}, {.bounds = {.size = {512, 512}}, .threads = 0});
  EXPECT_EQ(run("--soup 0.5 --size 512x512 --steps 1")["threads"], every_core.threads());
}

TEST_F(Commands, MemoryLimitsTakeUnits) {
  for (const std::string limit : {"50000000", "50000K", "50m", "50MB", "50MiB", "0.05G", "1T"}) {
    EXPECT_EQ(run("--soup 1 --size 1000x1000 --steps 0 --max-memory " + limit)["population"],
              1'000'000);
  }
}

TEST_F(Commands, VersionIsTheLibrarys) {
  EXPECT_EQ(succeed("--version"), "lanelife " + std::string(version()) + "\n");
}

TEST_F(Commands, EveryHelpHasExamplesThatWork) {
  const std::string prefix = "  lanelife ";
  for (const std::string request : {"--help", "run --help", "settle --help", "show --help",
                                    "batch --help", "convert -h", "kernels --help"}) {
    const std::string help = succeed(request);
    std::istringstream lines(help.substr(help.find("Examples:")));
    int examples = 0;
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with(prefix)) continue;
      succeed(line.substr(prefix.size()));
      ++examples;
    }
    EXPECT_GT(examples, 0) << help;
  }
}

}  // namespace
}  // namespace lanelife::test
