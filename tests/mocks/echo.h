// The mock driver's objects, and its functions that "echo". Such a function only saves its name and
// arguments for the test to read, and returns kEchoStatus or kEchoPointer.

#ifndef SWITCHYARD_TESTS_MOCKS_ECHO_H_
#define SWITCHYARD_TESTS_MOCKS_ECHO_H_

#include <cstdint>
#include <type_traits>

#include "testing/fake_driver/description.h"

namespace switchyard::mock {

struct LastCall {
  const char* function;
  unsigned count;
  uint64_t arguments[16];
};

// A platform of the mock. For the functions that echo, it also serves as a device, a queue and
// every other kind of handle.
struct MockObject : _cl_platform_id {
  // Each driver has its own, so a call that reaches another driver does not change it.
  LastCall* last_call;
  int index;
};

// A query of clGetPlatformInfo that gives the driver's own handle, also through a stand-in.
inline constexpr cl_platform_info kOwnHandleQuery = 0x4FFF;

inline constexpr cl_int kEchoStatus = 4321;
inline constexpr uintptr_t kEchoPointer = 0x600D0;

template <typename Value>
uint64_t BitsOf(Value value) {
  if constexpr (std::is_pointer_v<Value>) {
    return reinterpret_cast<uintptr_t>(value);
  } else {
    return static_cast<uint64_t>(value);
  }
}

// Where to save the call. Null if the script has "no_record", as in cases whose threads would race
// to write it.
LastCall* ActiveLastCall();

// The body of every generated mock function.
template <typename Result>
class Arrival {
 public:
  explicit Arrival(const char* function) : function_(function) {}

  template <typename... Arguments>
  Result operator()(Arguments... arguments) const {
    if (LastCall* last_call = ActiveLastCall())
      *last_call = {function_, sizeof...(arguments), {BitsOf(arguments)...}};
    if constexpr (std::is_pointer_v<Result>) {
      return reinterpret_cast<Result>(kEchoPointer);
    } else if constexpr (!std::is_void_v<Result>) {
      return kEchoStatus;
    }
  }

 private:
  const char* function_;
};

extern const DispatchTable kEchoTable;

}  // namespace switchyard::mock

#endif  // SWITCHYARD_TESTS_MOCKS_ECHO_H_
