// For each platform, in the final order, a record has its library, its place in that driver, its
// facts, and the rank of each of its devices if there is a choice.

#include "loader/on_demand/on_demand.h"

#include "loader/base/log.h"
#include "loader/base/strings.h"
#include "loader/on_demand/interview.h"
#include "loader/on_demand/stand_in_calls.h"
#include "loader/on_demand/stand_ins.h"

namespace switchyard::on_demand {
namespace {

// The stand-ins point into these. As all lasting state, they own no heap.
constinit char record_bytes[kMaxRecordBytes] = {};
constinit char record_path[1024] = {};

void TakePlatform(std::string_view& record, DriverSet& drivers, Vector<NumberedDevice>& ranked) {
  const RecordedPlatform recorded = {.library = TakeChunk(record),
                                     .place_in_driver = TakeWord(record),
                                     .facts = TakeChunk(record)};
  cl_platform_id stand_in = AddStandIn(recorded);
  const Facts facts = Facts::Decode(recorded.facts);
  std::string_view types = facts.device_types;
  unsigned number = 0;
  for (std::string_view ranks = TakeChunk(record); !ranks.empty(); ++number) {
    ranked.Append(
        {.platform = stand_in, .type = TakeWord(types), .number = number, .rank = TakeWord(ranks)});
  }
  cl_int status = CL_SUCCESS;
  std::string_view suffix;
  facts.FindAnswer(CL_PLATFORM_ICD_SUFFIX_KHR, status, suffix);
  drivers.AddStandIn(stand_in, TakeUntil(suffix, '\0'), facts.is_icd2, facts.questions.devices);
}

}  // namespace

void RecordPlatforms(const Record& record, DriverSet& drivers, const Search& candidates,
                     const Vector<NumberedDevice>& ranked, bool skip_extension_query) {
  const size_t count = drivers.platforms().size();
  if (!record.usable() || count == 0) return;
  Text content;
  for (size_t index = 0; index < count; ++index) {
    const Platform& platform = drivers.platforms()[index];
    // With one platform there is no other driver to spare, so its devices need not start now.
    const bool asks_for_devices = count > 1 || platform.WasAskedForDevices();
    Text ranks;
    for (const NumberedDevice& device : ranked) {
      if (device.platform == platform.id) AppendWord(device.rank, ranks);
    }
    AppendChunk(candidates.candidates[platform.candidate].library, content);
    AppendWord(platform.place_in_driver, content);
    AppendChunk(Interview(drivers, index, {asks_for_devices, !skip_extension_query}), content);
    AppendChunk(ranks, content);
  }
  record.Write(content, candidates);
}

bool UseRecord(const Record& record, const OwnEntryPoints& own, DriverSet& drivers,
               Vector<NumberedDevice>& ranked, DispatchTable& bottom) {
  if (!record.usable()) return false;
  const Text content = record.Read();
  const Text path = record.path();
  if (content.empty() || path.size() >= sizeof(record_path)) return false;
  Log(LogLevel::kInfo, "the platforms are those of {}", {path});
  std::memcpy(record_bytes, content.c_str(), content.size());
  std::memcpy(record_path, path.c_str(), path.size());
  PrepareStandIns(own, record_path);
  TakeOverCalls(drivers, bottom);
  for (std::string_view rest(record_bytes, content.size());
       !rest.empty() && drivers.platforms().size() < kMaxPlatforms;) {
    TakePlatform(rest, drivers, ranked);
  }
  return true;
}

}  // namespace switchyard::on_demand
