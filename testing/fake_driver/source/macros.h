// The macros of one build, and their expansion.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_MACROS_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_MACROS_H_

#include <string_view>

#include "loader/base/text.h"
#include "loader/base/vector.h"

namespace switchyard::fake {

class Macros {
 public:
  // `definition` is what follows "#define", and must outlive this object.
  void Define(std::string_view definition);
  void Undefine(std::string_view name);
  bool IsDefined(std::string_view name) { return Find(name) != nullptr; }

  // Appends the tokens of `text` to `out`, with all macros expanded and a blank after each token.
  void Expand(std::string_view text, Text& out);

  bool ran_out_of_memory() const { return ran_out_of_memory_; }

 private:
  struct Macro {
    std::string_view name;
    bool takes_arguments;
    std::string_view parameters;
    std::string_view body;
    bool is_expanding;
  };

  Macro* Find(std::string_view name);

  // The macro's body, with the arguments in place of the parameters.
  Text Substitute(const Macro& macro, std::string_view arguments);

  // If `out` ends with the name of a macro that takes arguments, removes and returns that name.
  std::string_view TakeTrailingMacro(Text& out);

  Vector<Macro> macros_;  // Sorted by name.
  bool ran_out_of_memory_ = false;
};

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_SOURCE_MACROS_H_
