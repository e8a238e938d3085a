// Passes if a real device gives the right squares.

#include <iostream>

#include "squares.h"

int main() {
  std::vector<int> numbers = {1, 2, 3};
  std::string worker;
  Square(numbers, worker);
  std::cout << "Worker: " << worker << "\n";
  return worker != "plain C++" && numbers == std::vector<int>{1, 4, 9} ? 0 : 1;
}
