// The end of this code's life in the process.

#ifndef SWITCHYARD_LOADER_OS_UNLOAD_H_
#define SWITCHYARD_LOADER_OS_UNLOAD_H_

namespace switchyard::os {

// `may_close` says that closing libraries now cannot take one away from a late call.
using UnloadHandler = void (*)(bool may_close);

// Calls the handler at exit, or when this library is unloaded.
void CallAtUnload(UnloadHandler handler);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_UNLOAD_H_
