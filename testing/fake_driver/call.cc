#include "testing/fake_driver/call.h"

#include <cstring>

#include "loader/abi/slots.h"
#include "testing/fake_driver/callbacks.h"
#include "testing/fake_driver/lock.h"

namespace switchyard::fake {

constinit DispatchTable implementations;

namespace {

uint64_t call_counts[kSlotCount];
const char* current_function = "";
uint64_t current_number = 0;

void AddImplementations() {
  for (auto* add : {AddBufferCommands, AddBuffers, AddBuilds, AddContexts, AddEvents,
                    AddImageCommands, AddImages, AddKernels, AddLaunches, AddPlatforms, AddPrograms,
                    AddQueues, AddSamplers, AddSvm}) {
    add(implementations);
  }
}

cl_int Admit(unsigned slot, cl_version since, Receiver receiver) {
  if (const Failure* failure = FindFailure(Failure::Stage::kCall)) return failure->error;
  if (receiver.kind != Kind::kNone) {
    cl_platform_id platform = PlatformOf(receiver.handle, receiver.kind);
    if (platform == nullptr) return InvalidHandleError(receiver.kind);
    if (platform->version < since) return CL_INVALID_OPERATION;
  }
  return SlotsOf(implementations)[slot] != nullptr ? CL_SUCCESS : CL_INVALID_OPERATION;
}

}  // namespace

Call::Call(const char* function, unsigned slot, cl_version since, Receiver receiver,
           cl_int* errcode_ret) {
  Lock();
  if (implementations.clGetPlatformIDs == nullptr) AddImplementations();
  current_function = function;
  current_number = ++call_counts[slot];
  error_ = Admit(slot, since, receiver);
  if (errcode_ret != nullptr) *errcode_ret = error_;
}

Call::~Call() {
  RunDueCallbacks();
  Unlock();
}

const Failure* FindFailure(Failure::Stage stage, std::string_view source) {
  for (const Failure& failure : description.failures) {
    if (failure.stage == stage && std::strcmp(failure.function, current_function) == 0 &&
        failure.first_call <= current_number && current_number <= failure.last_call &&
        source.find(failure.source_contains) != source.npos) {
      return &failure;
    }
  }
  return nullptr;
}

}  // namespace switchyard::fake
