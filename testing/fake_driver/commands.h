// Queues, events, and the order in which commands run.
//
// A command runs inside the call that makes it ready, and takes no real time. Its profiling times
// come from a simulated clock, so they are the same in every run.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_COMMANDS_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_COMMANDS_H_

#include "testing/fake_driver/callbacks.h"
#include "testing/fake_driver/memory.h"
#include "testing/fake_driver/transfer.h"

namespace switchyard::fake {

struct Event;

struct Queue : ContextObject {
  cl_device_id device;
  cl_command_queue_properties bits;
  Vector<cl_queue_properties> properties;
  // Every new command starts after `barrier`. In an in-order queue, `barrier` is the last command.
  // Once that command has finished, `barrier` is null and `barrier_end` holds its end time.
  Event* barrier;
  cl_ulong barrier_end;
};

}  // namespace switchyard::fake

struct _cl_command_queue : switchyard::fake::Queue {};

namespace switchyard::fake {

struct Command {
  cl_command_type type;
  Transfer transfer;
  cl_mem memory[2];  // The objects that `transfer` uses, or null.
  cl_ulong work_items;
  bool blocks;
  Callback* on_run;  // If Enqueue succeeds, the event owns it.
};

struct Event : ContextObject {
  ~Event();

  bool IsFinished() const { return status <= CL_COMPLETE; }

  Ref<_cl_command_queue> queue;  // Empty for a user event.
  Command command;
  cl_int status;
  cl_int final_status;
  // If one of the first `wait_list_size` predecessors fails, this command fails too. The other
  // predecessors only have to finish first.
  Vector<Ref<Event>> predecessors;
  size_t wait_list_size;
  Ref<_cl_mem> memory[2];
  Callback* callbacks;
  bool is_profiled;
  cl_ulong queued, start, end;
};

}  // namespace switchyard::fake

struct _cl_event : switchyard::fake::Event {};

namespace switchyard::fake {

// The last three parameters of every clEnqueue* function.
struct Events {
  cl_uint count;
  const cl_event* wait_list;
  cl_event* event_ret;
};

cl_int Enqueue(cl_command_queue queue, const Command& command, const Events& events);

// Submits the commands of every queue, and runs those that are ready.
void Flush();

// Runs the submitted commands that are ready.
void RunReadyCommands();

// Sets the event's status, and schedules the callbacks that wait for that status.
void SetStatus(Event& event, cl_int status);

// These functions flush first. They release the lock while they wait, so the caller must hold a Ref
// to the argument.
void WaitFor(const Event& event);
void WaitFor(const Queue& queue);

// The simulated clock, in nanoseconds. Each reading advances it by one.
cl_ulong ReadDeviceClock();

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_COMMANDS_H_
