// The part of a call that concerns the command that it enqueues.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_ENQUEUING_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_ENQUEUING_H_

#include "tools/trace/layer/call.h"
#include "tools/trace/layer/queues.h"

namespace switchyard::trace {

class Enqueuing {
 public:
  Enqueuing(Call& call, cl_command_queue queue);
  Enqueuing(const Enqueuing&) = delete;
  Enqueuing& operator=(const Enqueuing&) = delete;

  // Gives the pointer to pass on, so that a timed command has an event.
  cl_event* WatchEvent(cl_event* event) {
    event_ = event == nullptr && queue_ != nullptr ? &own_event_ : event;
    return event_;
  }

  // The rest is for a call that has succeeded.
  void RunsKernel(uint8_t parameter, cl_kernel kernel);
  void HasWorkSizes(cl_uint dimensions, const size_t* global, const size_t* local);
  void MovesBytes(size_t size) { record_.bytes = size; }
  // `image` is null if the region is in bytes.
  void MovesRegion(const size_t* region, cl_mem image);

  // Keeps the command until its times can be read.
  void Follow();

 private:
  Call& call_;
  Queue* queue_ = nullptr;  // Null unless the command is to be timed.
  cl_event* event_ = nullptr;
  cl_event own_event_ = nullptr;
  Text kernel_;
  CommandRecord record_;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_ENQUEUING_H_
