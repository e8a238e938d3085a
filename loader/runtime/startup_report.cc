// This file writes the start-up report for `cldoctor -- PROGRAM`. The report has the process's
// environment and settings, the search locations, the load status of each library, and the devices
// that the program can see.

#include "loader/runtime/startup_report.h"

#include "loader/abi/query_text.h"
#include "loader/helper/protocol.h"
#include "loader/os/process.h"

namespace switchyard {
namespace {

using helper::AppendMessage;
using helper::Kind;

void AppendSearch(const Search& search, bool is_for_layers, Text& text) {
  for (const Place& place : search.places)
    AppendMessage(Kind::kPlace, {place.name, static_cast<int>(place.state), place.detail}, text);
  for (const Candidate& candidate : search.candidates) {
    const Outcome& outcome = candidate.outcome;
    AppendMessage(Kind::kCandidate,
                  {is_for_layers, candidate.source, candidate.library, candidate.from_manifest},
                  text);
    AppendMessage(Kind::kResult,
                  {static_cast<int>(outcome.status), static_cast<int>(outcome.cause), outcome.code,
                   outcome.detail, outcome.subject},
                  text);
  }
}

void AppendVisibleDevices(const DispatchTable& table, cl_platform_id platform, Text& text) {
  cl_device_id devices[kMaxDevicesInPlatform] = {};
  if (table.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, kMaxDevicesInPlatform, devices, nullptr) !=
      CL_SUCCESS) {
    return;
  }
  for (cl_device_id device : devices) {
    if (device == nullptr) continue;
    Text name;
    QueryText([&](auto... rest) { return table.clGetDeviceInfo(device, CL_DEVICE_NAME, rest...); },
              name);
    AppendMessage(Kind::kVisible, {name}, text);
  }
}

}  // namespace

// OCL_ICD_STARTUP_REPORT lists several paths to the same file, because a container may block some
// of them. A path such as /proc/self/fd/9 may refer to another file in this process, so a path is
// used only if its file starts with cldoctor's heading.
StartupReport::StartupReport(const Settings& settings, const Text& loader_path)
    : settings_(settings), loader_path_(loader_path) {
  if (settings.privileged()) return;
  std::string_view paths = settings.Get(Setting::kStartupReport);
  for (std::string_view item; !is_on() && TakeItem(paths, os::kListSeparator, item);) {
    Text path(item);
    Text start;
    os::ReadFile(path.c_str(), helper::kStartupReportHeading.size(), start);
    if (start.view() == helper::kStartupReportHeading) path_ = std::move(path);
    began_ = os::Microseconds();
  }
}

void StartupReport::WriteSearch(const Candidates& candidates) const { Write(candidates, {}); }

void StartupReport::NoteDevices(const Vector<PlatformDevices>& platforms) {
  for (const auto& [platform, list] : platforms)
    AppendMessage(Kind::kOffered, {platform->driver->number, list.devices.size()}, devices_);
}

void StartupReport::WriteResult(const Candidates& candidates, const DispatchTable& table) {
  Vector<cl_platform_id> platforms;
  cl_uint count = 0;
  if (table.clGetPlatformIDs(0, nullptr, &count) == CL_SUCCESS && platforms.Resize(count) &&
      table.clGetPlatformIDs(count, platforms.begin(), nullptr) == CL_SUCCESS) {
    for (cl_platform_id platform : platforms) AppendVisibleDevices(table, platform, devices_);
  }
  AppendMessage(Kind::kStarted, {Drivers().listed().size()}, devices_);
  Write(candidates, devices_);
}

// Other processes append to the same file, so the whole report is appended in one write.
void StartupReport::Write(const Candidates& candidates, const Text& more_messages) const {
  Text text;
  AppendMessage(Kind::kProcess, {os::ProcessId(), began_, os::ProgramPath(), loader_path_}, text);
  const auto append_variable = [](std::string_view entry, void* to) {
    AppendMessage(Kind::kVariable, {entry}, *static_cast<Text*>(to));
  };
  os::ListVariables(os::kAnyInitial, append_variable, &text);
  for (const Assignment& assignment : settings_.assignments()) {
    if (assignment.state != Assignment::State::kInForce) continue;
    AppendMessage(Kind::kSetting,
                  {NameOf(assignment.setting), assignment.value, assignment.origin.path,
                   assignment.origin.line},
                  text);
  }
  AppendSearch(candidates.drivers, /*is_for_layers=*/false, text);
  AppendSearch(candidates.layers, /*is_for_layers=*/true, text);
  text.Append(more_messages);
  os::AppendToFile(path_.c_str(), text);
}

}  // namespace switchyard
