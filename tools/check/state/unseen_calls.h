// Says whether the program may have made calls that bypass the layer. That happens in two ways: an
// extension function comes straight from a driver, and a second loader has its own layers. The
// layer does not apply a rule that such calls could make wrong.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_UNSEEN_CALLS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_UNSEEN_CALLS_H_

#include <string_view>

#include "tools/trace/names/functions.h"

namespace switchyard::check {

// Notes that the program has looked up the address of the extension function `name`.
void NoteExtensionFunction(std::string_view name);

bool MayCreateUnseen(trace::ObjectKind kind);
bool MayEnqueueUnseen();
bool MaySetArgumentsUnseen();

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_UNSEEN_CALLS_H_
