// What the program may have done where the layer cannot see it. An extension's function comes
// straight from a driver, and a second loader has layers of its own. A rule that could then be
// wrong is not applied.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_UNSEEN_CALLS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_UNSEEN_CALLS_H_

#include <string_view>

#include "tools/trace/names/functions.h"

namespace switchyard::check {

// The program has got the address of this function.
void NoteExtensionFunction(std::string_view name);

bool MayCreateUnseen(trace::ObjectKind kind);
bool MayEnqueueUnseen();
bool MaySetArgumentsUnseen();

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_UNSEEN_CALLS_H_
