// What the commands on buffers, images and shared virtual memory have in common.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_MEMORY_COMMANDS_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_MEMORY_COMMANDS_H_

#include <type_traits>

#include "testing/fake_driver/commands.h"

namespace switchyard::fake {

// Each checks an object that a command of `queue` is to use.
cl_int CheckBuffer(cl_command_queue queue, cl_mem buffer);
cl_int CheckImage(cl_command_queue queue, cl_mem image);

bool AreMapFlags(cl_map_flags flags);
bool AreMigrationFlags(cl_mem_migration_flags flags);

// Enqueues a command that gives the host `pointer`, which lies in `memory`.
void* EnqueueMap(cl_command_queue queue, cl_mem memory, cl_bool blocks, cl_map_flags flags,
                 void* pointer, const Events& events, cl_int* errcode_ret);

// A read passes a void* for the host's bytes, and a write passes a const void*.
template <typename Pointer>
inline constexpr bool kIsRead = std::is_same_v<Pointer, void*>;

// `read` describes a transfer from `memory` to the host. If `type` is a write command, the transfer
// is reversed.
cl_int EnqueueHostTransfer(cl_command_queue queue, cl_command_type type, cl_mem memory,
                           cl_bool blocks, Transfer read, const Events& events);

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_MEMORY_COMMANDS_H_
