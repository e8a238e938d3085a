// The mock driver's objects, and its record of the last call that reached it.

#ifndef SWITCHYARD_TESTS_MOCKS_ECHO_H_
#define SWITCHYARD_TESTS_MOCKS_ECHO_H_

#include <cstdint>
#include <type_traits>

#include "testing/fake_driver/description.h"

namespace switchyard::mock {

struct Record {
  const char* function;
  unsigned count;
  uint64_t arguments[16];
};

// A platform of the mock. For the functions that echo, it also serves as a device, a queue and
// every other kind of handle.
struct MockObject : _cl_platform_id {
  Record* record;  // Its own driver's, so a call that goes to another leaves no trace here.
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

// Null while threads are racing, which have no use for it.
Record* ActiveRecord();

// The body of every generated mock function.
template <typename Result>
class Arrival {
 public:
  explicit Arrival(const char* function) : function_(function) {}

  template <typename... Arguments>
  Result operator()(Arguments... arguments) const {
    if (Record* record = ActiveRecord())
      *record = {function_, sizeof...(arguments), {BitsOf(arguments)...}};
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
