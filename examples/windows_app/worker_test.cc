// worker_test NAME: passes if Square reports NAME as its worker. A fake driver runs no kernel, so
// the squares are checked only if plain C++ computed them.

#include <iostream>

#include "squares.h"

int main(int argc, char** argv) {
  std::vector<int> numbers = {1, 2, 3};
  std::string worker;
  Square(numbers, worker);
  std::cout << "Worker: " << worker << "\n";
  if (argc != 2 || worker != argv[1]) return 1;
  return worker == "plain C++" && numbers != std::vector<int>{1, 4, 9} ? 1 : 0;
}
