#include "libraries/words.h"

#include <stdexcept>

std::string Twice(const std::string& word) {
  if (word.empty()) throw std::invalid_argument("no word");
  return word + " " + word;
}
