// As much of the C preprocessor as is needed to find which kernels a program has. It reads no file.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_PREPROCESSOR_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_PREPROCESSOR_H_

#include <span>
#include <string_view>

#include "loader/base/text.h"

namespace switchyard::fake {

struct Code {
  Text tokens;
  // Some of the program could not be seen, so it may have any kernel with any parameters.
  bool is_incomplete = false;
};

struct Header {
  std::string_view name;
  std::string_view source;
};

struct Preprocessed {
  Code code;
  Text errors;  // A line for each #error that was reached. Empty if the code is incomplete.
  bool ran_out_of_memory = false;
};

// `predefined` is read before `source`. An #include of anything but `headers` makes the code
// incomplete.
Preprocessed Preprocess(std::string_view predefined, std::string_view source,
                        std::span<const Header> headers);

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_PREPROCESSOR_H_
