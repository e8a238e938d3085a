// Tells a layer whether more than one loader in its process has tried to initialise it.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_EXPORTS_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_EXPORTS_H_

namespace switchyard::trace {

// Whether the process has a second loader, whose calls do not pass through the layer.
bool HasRefusedALoader();

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_EXPORTS_H_
