#include "tools/cldoctor/probe.h"

#include "loader/base/strings.h"
#include "loader/os/library.h"
#include "tools/cldoctor/child.h"
#include "tools/cldoctor/probe_child.h"

namespace switchyard::doctor {
namespace {

struct Record {
  std::string_view kind;
  std::string_view first;
  std::string_view second;
};

bool TakeRecord(std::string_view& fields, Record& record) {
  record.kind = TakeUntil(fields, '\0');
  record.first = TakeUntil(fields, '\0');
  record.second = TakeUntil(fields, '\0');
  return !record.kind.empty();
}

Arguments Command(std::string_view name) {
  Arguments command;
  command.Append(os::OwnPath());
  command.Append(Text(name));
  return command;
}

// Gives whether the child got to its end.
bool ReadRecords(std::string_view fields, ProbeResult& result) {
  for (Record record; TakeRecord(fields, record);) {
    unsigned verdict = 0;
    PlatformReport* platform = result.platforms.empty() ? nullptr : &result.platforms.back();
    if (record.kind == kOutcomeRecord && ParseNumber(record.first, verdict) &&
        verdict <= static_cast<unsigned>(Verdict::kNoPlatforms)) {
      result.outcomes.Append({static_cast<Verdict>(verdict), Text(record.second)});
    } else if (record.kind == kPlatformRecord) {
      result.platforms.Append({Text(record.first), Text(record.second)});
    } else if (record.kind == kDeviceRecord && platform != nullptr) {
      platform->devices.Append({Text(record.first), Text(record.second)});
    } else if (record.kind == kAvailableRecord && platform != nullptr &&
               !platform->devices.empty()) {
      platform->devices.back().available = true;
    } else if (record.kind == kEndRecord) {
      return true;
    }
  }
  return false;
}

// A dying driver often says why.
void AppendLastWords(std::string_view errors, Text& detail) {
  constexpr size_t kLongestLine = 200;
  std::string_view last;
  for (std::string_view line; TakeItem(errors, '\n', line);) last = line;
  if (!last.empty()) detail.AppendFormat("; its last words: %", {Head(last, kLongestLine)});
}

}  // namespace

ProbeResult Probe(const Selection& drivers, const Selection& layers, unsigned timeout_seconds) {
  Arguments command = Command(kProbeCommand);
  const auto add = [&](std::string_view role, const Candidate& candidate) {
    command.Append(Text(role));
    command.Append(Text(candidate.library.view()));
  };
  for (const Candidate* driver : drivers) {
    add(driver->keeps_place ? kFixedDriverRole : kDriverRole, *driver);
  }
  for (const Candidate* layer : layers) add(kLayerRole, *layer);

  const Captured child = RunCaptured(command, timeout_seconds);
  ProbeResult result;
  const bool finished =
      ReadRecords(child.output, result) && result.outcomes.size() == drivers.size() + layers.size();
  if (child.ending.kind == Ending::Kind::kNotStarted) {
    result.survival = {Verdict::kLoadFailed,
                       Format("cannot start a probe: %", {child.ending.words})};
  } else if (child.ending.kind == Ending::Kind::kTimedOut) {
    result.survival = {Verdict::kTimedOut, Format("no answer in % s", {timeout_seconds})};
  } else if (!finished || child.ending.status != 0) {
    result.survival = {Verdict::kCrashed, Text(child.ending.words.view())};
  }
  if (result.survival.ok()) return result;
  if (finished) result.survival.detail.Append(" at exit");
  AppendLastWords(child.last_errors, result.survival.detail);
  return {std::move(result.survival)};
}

SystemLoader ProbeSystemLoader(unsigned timeout_seconds) {
  const Captured child = RunCaptured(Command(kLoaderCommand), timeout_seconds);
  SystemLoader loader;
  std::string_view fields = child.output;
  for (Record record; TakeRecord(fields, record);) {
    if (record.kind == kPathRecord) loader.path = Text(record.first);
    if (record.kind != kIdentityRecord) continue;
    loader.name = Text(record.first);
    loader.version = Text(record.second);
  }
  return loader;
}

}  // namespace switchyard::doctor
