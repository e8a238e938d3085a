// Strings and exceptions cross from a shared library to the program.

#include "libraries/words.h"

#include <stdexcept>

int main() {
  if (Twice("a word that is too long to lie inside its string").size() != 97) return 1;
  try {
    Twice("");
  } catch (const std::invalid_argument& error) {
    return std::string(error.what()) == "no word" ? 0 : 2;
  }
  return 3;
}
