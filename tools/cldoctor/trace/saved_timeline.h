// Reads a saved JSON timeline, for `cldoctor trace --summary`.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TRACE_SAVED_TIMELINE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TRACE_SAVED_TIMELINE_H_

#include "tools/cldoctor/trace/totals.h"

namespace switchyard::doctor {

// Keeps only one event in memory at a time. Throws OwnFailure if the file is not a timeline.
Totals ReadSavedTimeline(const std::string& path);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_SAVED_TIMELINE_H_
