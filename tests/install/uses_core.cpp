#include <iostream>

#include <lanelife/lanelife.hpp>

int main() {
  lanelife::Board board = lanelife::centred(lanelife::Board::from_text(".## ##. .#."), {20, 20});
  lanelife::Engine().step(board, 60);
  std::cout << lanelife::population(board) << '\n';
}
