#include "loader/on_demand/stand_ins.h"

#include "loader/base/log.h"
#include "loader/guard/marks.h"
#include "loader/on_demand/interview.h"
#include "loader/os/process.h"
#include "loader/os/records.h"
#include "loader/runtime/start_up.h"

namespace switchyard::on_demand {
namespace {

struct StandIn {
  Object object;
  RecordedPlatform recorded;

  // Only the thread that has the turn writes these. It sets `is_settled` last.
  uint32_t starting_process;  // Zero until a start has begun.
  uint8_t starts;
  bool is_settled;
  const Platform* real;

  cl_platform_id handle() { return reinterpret_cast<cl_platform_id>(this); }
  bool IsSettled() const { return __atomic_load_n(&is_settled, __ATOMIC_ACQUIRE); }
};

constinit DispatchTable table;
constinit FixedVector<StandIn, kMaxPlatforms> stand_ins;
constinit const OwnEntryPoints* own_entry_points = nullptr;
constinit const char* record = nullptr;
// Apart from the set that programs see, which must not change once start-up is over.
constinit DriverSet started;
constinit Mark start_mark;

StandIn* AsStandIn(cl_platform_id handle) {
  const bool is_one = handle != nullptr && AsObject(handle).table == &table;
  return is_one ? reinterpret_cast<StandIn*>(handle) : nullptr;
}

// Finds the real platform among those of a driver that has started, or gives the reason why not.
const char* Match(StandIn& stand_in, uint16_t driver) {
  const RecordedPlatform& recorded = stand_in.recorded;
  for (size_t index = 0; index < started.platforms().size(); ++index) {
    const Platform& platform = started.platforms()[index];
    if (platform.candidate != driver || platform.place_in_driver != recorded.place_in_driver)
      continue;
    if (Interview(started, index, Facts::Decode(recorded.facts).questions).view() != recorded.facts)
      return "its answers or devices have changed";
    stand_in.real = &platform;
    return nullptr;
  }
  return "it no longer gives that platform";
}

void StartDriver(StartState state, void* context) {
  const StandIn& wanted = *static_cast<StandIn*>(context);
  const std::string_view library = wanted.recorded.library;
  // A driver's first stand-in keeps count for all.
  StandIn* first = stand_ins.begin();
  while (first->recorded.library != library) ++first;
  const bool has_begun = first->starting_process != 0;
  if (wanted.IsSettled() || (has_begun && state == StartState::kRunningOnThisThread)) return;

  // As at start-up: a second chance after an interruption, and none after a fork.
  const uint32_t process = os::ProcessId();
  const bool may_start = first->starts++ < 2 && (!has_begun || first->starting_process == process);
  first->starting_process = process;
  const auto driver = static_cast<uint16_t>(first - stand_ins.begin());
  start_mark.Leave();
  if (may_start) {
    Log(LogLevel::kInfo, "loading {} on demand", {library});
    const bool skips_query = !Facts::Decode(wanted.recorded.facts).questions.extensions;
    const Outcome outcome = started.Admit(Text(library), {.own = own_entry_points,
                                                          .skip_extension_query = skips_query,
                                                          .resumes = has_begun,
                                                          .candidate = driver});
    if (outcome.IsFault()) Log(LogLevel::kError, "{}: {}", {library, outcome.detail});
    if (started.needs_loader()) os::PinSelf();
  }
  for (StandIn& stand_in : stand_ins) {
    if (stand_in.recorded.library != library || stand_in.IsSettled()) continue;
    if (const char* reason = may_start ? Match(stand_in, driver) : "its start was cut off") {
      Log(LogLevel::kError, "a platform of {} has no devices, and its record is dropped: {}",
          {library, reason});
      os::RemoveFile(Text(record));
    }
    __atomic_store_n(&stand_in.is_settled, true, __ATOMIC_RELEASE);
  }
  start_mark.Remove();
}

const Platform* Started(StandIn& stand_in) {
  if (!stand_in.IsSettled()) RunInTurn(StartDriver, &stand_in);
  return stand_in.IsSettled() ? stand_in.real : nullptr;
}

}  // namespace

void PrepareStandIns(const OwnEntryPoints& own, const char* record_path) {
  own_entry_points = &own;
  record = record_path;
}

DispatchTable& StandInTable() { return table; }

cl_platform_id AddStandIn(const RecordedPlatform& recorded) {
  return stand_ins.Append({.object = {&table}, .recorded = recorded})->handle();
}

Facts FactsOf(cl_platform_id handle) {
  const StandIn* stand_in = AsStandIn(handle);
  return Facts::Decode(stand_in != nullptr ? stand_in->recorded.facts : "");
}

cl_platform_id RealPlatform(cl_platform_id handle) {
  StandIn* stand_in = AsStandIn(handle);
  if (stand_in == nullptr) return handle;
  const Platform* real = Started(*stand_in);
  return real != nullptr ? real->id : nullptr;
}

cl_platform_id StandInFor(cl_platform_id real) {
  for (StandIn& stand_in : stand_ins) {
    if (stand_in.IsSettled() && stand_in.real != nullptr && stand_in.real->id == real)
      return stand_in.handle();
  }
  return real;
}

void* AskDriversExport(cl_platform_id handle, const char* name) {
  StandIn* stand_in = AsStandIn(handle);
  const Platform* real = stand_in != nullptr ? Started(*stand_in) : nullptr;
  return real != nullptr ? real->lookup(name) : nullptr;
}

void CloseUnloadable() { started.CloseUnloadable(); }

}  // namespace switchyard::on_demand
