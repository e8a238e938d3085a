// Turns a run's records into its totals and its timeline, in one pass.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TRACE_CONVERSION_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TRACE_CONVERSION_H_

#include "tools/cldoctor/trace/reading.h"
#include "tools/cldoctor/trace/totals.h"
#include "tools/trace/json/trace_writer.h"

namespace switchyard::doctor {

// `timeline` may be null. It stops early if the user interrupts it.
Reading ConvertEventFiles(const Strings& files, trace::TraceWriter* timeline, Totals& totals);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_CONVERSION_H_
