// Decodes the pictures that the program writes, and compares their pixels with the cells.
#include <gif_lib.h>
#include <png.h>

#include <csignal>
#include <stdexcept>

#include <lanelife/io.hpp>

#include "fixture.hpp"
#include "session.hpp"

namespace lanelife::test {
namespace {

using Greys = std::vector<std::uint8_t>;

struct Image {
  Size size;
  Greys greys;
  friend bool operator==(const Image&, const Image&) = default;
};

struct Animation {
  std::vector<Image> frames;
  int centiseconds = 0;
};

class Pictures : public CommandLine {
 protected:
  Image png(const std::string& name) {
    const std::string bytes = sandbox.read(name);
    png_image file{};
    file.version = PNG_IMAGE_VERSION;
    EXPECT_TRUE(png_image_begin_read_from_memory(&file, bytes.data(), bytes.size()));
    file.format = PNG_FORMAT_GRAY;
    Image image{{file.width, file.height}, Greys(std::size_t{file.width} * file.height)};
    EXPECT_TRUE(png_image_finish_read(&file, nullptr, image.greys.data(), 0, nullptr));
    return image;
  }

  Animation gif(const std::string& name) {
    GifFileType* file = DGifOpenFileName((sandbox.folder() / name).c_str(), nullptr);
    if (file == nullptr || DGifSlurp(file) != GIF_OK) throw std::runtime_error("bad GIF " + name);
    Animation animation;
    for (const SavedImage& saved : std::span(file->SavedImages, file->ImageCount)) {
      Image image{{saved.ImageDesc.Width, saved.ImageDesc.Height}, {}};
      for (const int index : std::span(saved.RasterBits, image.size.width * image.size.height)) {
        image.greys.push_back(file->SColorMap->Colors[index].Red);
      }
      animation.frames.push_back(image);
    }
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(file, file->ImageCount - 1, &control);
    animation.centiseconds = control.DelayTime;
    DGifCloseFile(file, nullptr);
    return animation;
  }

  /// What the window should look like after so many steps.
  Image expected(const std::string& input, int steps, Box window, int scale) {
    succeed("run " + input + " -o cells.rle --steps " + std::to_string(steps));
    const Board board = io::load(sandbox.folder() / "cells.rle").cells.to_board(window);
    Image image{{board.width() * scale, board.height() * scale}, {}};
    for (std::int64_t y = 0; y < image.size.height; ++y) {
      for (std::int64_t x = 0; x < image.size.width; ++x) {
        const bool alive = (board.row(y / scale)[x / scale / 64] >> (x / scale % 64) & 1) != 0;
        image.greys.push_back(alive ? 0 : 255);
      }
    }
    return image;
  }

  void expect_refusal(const std::string& line, const std::string& cause) {
    const Outcome outcome = lanelife(line);
    EXPECT_TRUE(outcome.status == 2 && contains(outcome.err, cause)) << line << '\n' << outcome;
  }
};

const std::string soup = "--soup 0.4 --size 70x9";
constexpr Box soup_box = Box::at({-35, -4}, {70, 9});

TEST_F(Pictures, APngHasASquareForEachCellAndIsNotReadBack) {
  succeed("run " + soup + " --steps 3 -o a.png --scale 3");
  EXPECT_TRUE(png("a.png") == expected(soup, 3, soup_box, 3));
  expect_refusal("run a.png --steps 1", "a picture drawn with --scale");

  sandbox.write("block.cells", "OO\nO.\n");
  succeed("settle block.cells -o b.png --scale 2");
  EXPECT_EQ(png("b.png").greys, Greys(16, 0));
}

TEST_F(Pictures, ShadeFollowsDensityEvenInAPartOfASquare) {
  sandbox.write("a.cells", "OOO...O.O\nOO....O..\n");
  const Greys shades{0, 128, 255, 75, 75};
  succeed("convert a.cells -o a.png --scale 1/2");
  EXPECT_EQ(png("a.png").greys, shades);
  succeed("run a.cells --steps 0 -o a.gif --scale 0.5");
  EXPECT_EQ(gif("a.gif").frames.at(0).greys, shades);

  succeed("convert patterns/glider.rle --size 900x900 -o faint.png --scale 1/900");
  EXPECT_EQ(png("faint.png").greys, Greys{223});
}

TEST_F(Pictures, AGifHasTheStartEachIntervalAndTheEnd) {
  succeed("run " + soup + " --steps 7 --every 3 --scale 2 --delay 120 -o a.gif");
  const Animation animation = gif("a.gif");
  std::vector<Image> frames;
  for (const int steps : {0, 3, 6, 7}) frames.push_back(expected(soup, steps, soup_box, 2));
  EXPECT_TRUE(animation.frames == frames);
  EXPECT_EQ(animation.centiseconds, 12);
}

TEST_F(Pictures, OneWindowHoldsAnUnboundedRun) {
  sandbox.write("g.rle", "#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!\n");
  succeed("run g.rle --steps 40 --every 20 --scale 1 -o a.gif");
  std::vector<Image> frames;
  for (const int steps : {0, 20, 40}) frames.push_back(expected("g.rle", steps, {0, 0, 12, 12}, 1));
  EXPECT_TRUE(gif("a.gif").frames == frames);
}

TEST_F(Pictures, DefaultsKeepAGifSmall) {
  succeed("run --soup 0.5 --size 2048x8 --steps 5000 -o a.gif");
  const Animation wide = gif("a.gif");
  EXPECT_EQ(wide.frames.size(), 501U);
  EXPECT_EQ(wide.frames.at(0).size, Size(512, 2));
  succeed("run " + soup + " --steps 1 -o b.gif");
  EXPECT_EQ(gif("b.gif").frames.at(1).size, Size(490, 63));
}

TEST_F(Pictures, AnInterruptLeavesAWholeGif) {
  Session session(sandbox.folder(),
                  "run " + soup + " --steps 1000000000000 --every 100000 --scale 1 -o a.gif",
                  Session::Through::terminal);
  session.wait_for("generations");
  session.signal(SIGINT);
  EXPECT_EQ(session.wait(), 130);
  const Animation animation = gif("a.gif");
  EXPECT_TRUE(contains(session.rest(), "saved " + std::to_string(animation.frames.size()) + " fr"))
      << session.rest();
  EXPECT_TRUE(animation.frames.at(0) == expected(soup, 0, soup_box, 1));
}

TEST_F(Pictures, RunningOutOfMemoryLeavesAWholeGif) {
  const Outcome outcome = lanelife(
      "run patterns/gosper-gun.rle --steps 1000000 --every 600 --max-memory 600K -o a.gif");
  const std::size_t frames = gif("a.gif").frames.size();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_GT(frames, 1);
  EXPECT_TRUE(outcome.err.ends_with("; saved " + std::to_string(frames) +
                                    " frames, up to generation " +
                                    std::to_string(600 * (frames - 1)) + ", to a.gif\n"))
      << outcome;
}

TEST_F(Pictures, FlagsThatDoNotApplyAreRefused) {
  const std::string run = "run " + soup + " --steps 1 ";
  expect_refusal(run + "-o a.gif --checkpoint 5", "--checkpoint needs a file that can be resumed");
  expect_refusal(run + "-o a.png --scale 2 --checkpoint 5", "can be resumed");
  expect_refusal(run + "-o a.gif --csv", "either --csv or -o FILE.gif");
  expect_refusal(run + "-o a.gif --every 0 --json", "--every must be at least 1");
  expect_refusal(run + "-o a.gif --delay 25", "a multiple of 10");
  expect_refusal(run + "-o a.png --delay 20", "--delay needs -o FILE.gif");
  expect_refusal(run + "-o a.rle --scale 2", "--scale needs -o FILE.png");
  expect_refusal(run + "-o a.gif --scale 937", "over 65535 pixels");
  expect_refusal(run + "-o a.png --scale 9223372036854775807", "over 65535 pixels");
  for (const char* scale : {"0", "1/0", "2/3", "0.3", "1.5", "nan"}) {
    expect_refusal(run + "-o a.png --scale " + scale, "a whole number or one over it");
  }
  EXPECT_EQ(sandbox.list(), std::vector<std::string>{"patterns"});
}

TEST_F(Pictures, CellsThatOutgrowAPictureAreKept) {
  expect_refusal("run patterns/glider.rle --steps 4 -o a.png --scale 30000",
                 "saved generation 4 to a.png.rle");
  EXPECT_EQ(io::load(sandbox.folder() / "a.png.rle").generation, 4U);
}

TEST_F(Pictures, OneNeverReplacesItsInput) {
  succeed("convert " + soup + " -o a.png");
  expect_refusal("run a.png --steps 1 --scale 2 -o ./a.png", "may not replace the input");
  succeed("run a.png --steps 1");
}

}  // namespace
}  // namespace lanelife::test
