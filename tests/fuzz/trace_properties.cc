#include <memory>

#include "nlohmann/json.hpp"
#include "tests/fuzz/properties.h"
#include "tools/trace/json/events.h"

namespace switchyard::fuzz {

// A traced program can overwrite its own event files. Whatever bytes a trace event then holds, its
// conversion must be valid JSON.
bool TraceEventHolds(std::string_view input) {
  static const auto json = std::make_unique<trace::JsonText>();
  json->Clear();
  trace::Decoder fields(Head(input, trace::kLargestTraceEvent));
  trace::EventHeader stamp;
  stamp.Fields(fields);
  trace::Decode(trace::TraceLayerEvents(), stamp, fields,
                [&]<typename Event>(const trace::EventHeader&, const Event& event) {
                  if constexpr (!std::is_same_v<Event, trace::ObjectEvent>)
                    AppendEvent(/*process=*/1, stamp, event, *json);
                });
  return json->size() == 0 || (!json->overflowed() && nlohmann::json::accept(json->view()));
}

}  // namespace switchyard::fuzz
