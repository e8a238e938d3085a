#ifndef PROJECT_LIBRARIES_WORDS_H_
#define PROJECT_LIBRARIES_WORDS_H_

#include <string>

// Throws std::invalid_argument if `word` is empty.
std::string Twice(const std::string& word);

#endif  // PROJECT_LIBRARIES_WORDS_H_
