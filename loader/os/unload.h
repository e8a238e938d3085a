// Lets the loader run a function when it is unloaded, or when the process exits.

#ifndef SWITCHYARD_LOADER_OS_UNLOAD_H_
#define SWITCHYARD_LOADER_OS_UNLOAD_H_

namespace switchyard::os {

// `may_close` is true if the handler may close libraries. It is false if that could unload a
// library that is still called later, while the process exits.
using UnloadHandler = void (*)(bool may_close);

// Calls the handler at exit, or when this library is unloaded.
void CallAtUnload(UnloadHandler handler);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_UNLOAD_H_
