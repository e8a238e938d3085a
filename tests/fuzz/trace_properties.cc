#include <memory>

#include "nlohmann/json.hpp"
#include "tests/fuzz/properties.h"
#include "tools/trace/json/events.h"

namespace switchyard::fuzz {

// A traced program can write over its own records. Whatever they then hold, an event is valid JSON.
bool TraceEventHolds(std::string_view input) {
  static const auto event = std::make_unique<trace::JsonText>();
  event->Clear();
  trace::Decoder fields(Head(input, trace::kLargestTraceEvent));
  trace::Stamp stamp;
  stamp.Fields(fields);
  trace::Decode(trace::TraceLayerEvents(), stamp, fields,
                [&]<typename Record>(const trace::Stamp&, const Record& record) {
                  if constexpr (!std::is_same_v<Record, trace::ObjectEvent>)
                    AppendEvent(/*process=*/1, stamp, record, *event);
                });
  return event->size() == 0 || (!event->overflowed() && nlohmann::json::accept(event->view()));
}

}  // namespace switchyard::fuzz
