// Converts a run's event files into the totals for the summary and a JSON timeline, in one pass.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TRACE_CONVERSION_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TRACE_CONVERSION_H_

#include "tools/cldoctor/trace/reading.h"
#include "tools/cldoctor/trace/totals.h"
#include "tools/trace/json/trace_writer.h"

namespace switchyard::doctor {

// `timeline` may be null. The conversion stops early if the user interrupts cldoctor.
Reading ConvertEventFiles(const Strings& files, trace::TraceWriter* timeline, Totals& totals);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_CONVERSION_H_
