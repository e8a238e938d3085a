// The work that surrounds every call into the fake driver: locking, injected failures, validation
// and callbacks. Each generated function of kFakeTable constructs a Call, and runs the function's
// implementation only if Call::admitted() is true.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_CALL_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_CALL_H_

#include <string_view>

#include "loader/abi/fail.h"
#include "testing/fake_driver/object.h"

namespace switchyard::fake {

// A call's first argument.
struct Receiver {
  Receiver() = default;
  template <typename Argument>
  explicit Receiver(Argument argument) : kind(KindOf(argument)) {
    if constexpr (KindOf(Argument{}) != Kind::kNone) handle = argument;
  }

  Kind kind = Kind::kNone;
  const void* handle = nullptr;
};

// A Call holds the driver's lock. An implementation may rely on the lock, on a valid first handle,
// and on *errcode_ret being CL_SUCCESS already.
class Call {
 public:
  Call(const char* function, unsigned slot, cl_version since, Receiver receiver,
       cl_int* errcode_ret);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  bool admitted() const { return error_ == CL_SUCCESS; }
  cl_int error() const { return error_; }

 private:
  cl_int error_;
};

// An entry is null if the driver does not support that function.
extern DispatchTable implementations;

// Returns the failure that the description specifies for the current call at `stage`, or null. Call
// this before waiting, since another thread's call becomes the current call during a wait.
const Failure* FindFailure(Failure::Stage stage, std::string_view source = {});

// Each of these fills in the table entries that the file of the same name implements.
void AddBufferCommands(DispatchTable& table);
void AddBuffers(DispatchTable& table);
void AddBuilds(DispatchTable& table);
void AddContexts(DispatchTable& table);
void AddEvents(DispatchTable& table);
void AddImageCommands(DispatchTable& table);
void AddImages(DispatchTable& table);
void AddKernels(DispatchTable& table);
void AddLaunches(DispatchTable& table);
void AddPlatforms(DispatchTable& table);
void AddPrograms(DispatchTable& table);
void AddQueues(DispatchTable& table);
void AddSamplers(DispatchTable& table);
void AddSvm(DispatchTable& table);

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_CALL_H_
