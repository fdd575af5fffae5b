#include <iostream>

#include <lanelife/io.hpp>

int main() { std::cout << lanelife::io::read(std::cin, "input").cells.population() << '\n'; }
