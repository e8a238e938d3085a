// What a layer's exports have learnt about the loaders in its process.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_EXPORTS_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_EXPORTS_H_

namespace switchyard::trace {

// Whether the process has a second loader, whose calls do not pass the layer.
bool HasRefusedALoader();

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_EXPORTS_H_
