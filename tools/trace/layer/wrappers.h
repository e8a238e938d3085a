// All that the generated wrappers are written against.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_WRAPPERS_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_WRAPPERS_H_

#include "tools/trace/layer/call.h"
#include "tools/trace/layer/enqueuing.h"
#include "tools/trace/layer/objects.h"
#include "tools/trace/layer/queues.h"
#include "tools/trace/layer/tables.h"

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_WRAPPERS_H_
