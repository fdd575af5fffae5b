// Prints the population of the R-pentomino after 60 generations on a small torus.
#include <iostream>

#include <lanelife/lanelife.hpp>

namespace {

bool catches_what_the_library_throws() {
  try {
    const lanelife::Engine engine({.kernel = "none"});
  } catch (const lanelife::Error& error) {
    return error.code() == lanelife::ErrorCode::invalid_argument;
  }
  return false;
}

}  // namespace

int main() {
  lanelife::Board board = lanelife::centred(lanelife::Board::from_text(".## ##. .#."), {20, 20});
  lanelife::Engine().step(board, 60);
  std::cout << lanelife::population(board) << '\n';
  return catches_what_the_library_throws() ? 0 : 1;
}
