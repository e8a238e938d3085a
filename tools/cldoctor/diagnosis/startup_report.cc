// Parses the file of start-up reports. Every Switchyard loader in the user's program writes to that
// one file, in the message format of loader/helper/protocol.h.

#include "tools/cldoctor/diagnosis/startup_report.h"

#include "loader/helper/protocol.h"
#include "loader/os/process.h"

namespace switchyard::doctor {
namespace {

using helper::Kind;

// A start-up report takes about 10 KiB, so this is room for thousands of processes.
constexpr size_t kMostBytes = size_t{256} * 1024 * 1024;

void AddVariable(std::string_view entry, Variables& variables) {
  const std::string_view name = TakeUntil(entry, '=');
  if (!name.empty()) variables.emplace(name, entry);
}

// The user's program could write anything to the file, so a number that is out of range becomes
// `last`.
template <typename Enumeration>
Enumeration ToEnumeration(int64_t number, Enumeration last) {
  return number >= 0 && number < static_cast<int64_t>(last) ? static_cast<Enumeration>(number)
                                                            : last;
}

void Take(const helper::Message& message, StartupReport& startup_report) {
  const auto text = [&](size_t index) { return std::string(message.values[index]); };
  switch (message.kind) {
    case Kind::kVariable:
      AddVariable(message.values[0], startup_report.variables);
      break;
    case Kind::kSetting:
      startup_report.settings.push_back(
          {text(0), text(1), text(2), static_cast<unsigned>(message.Number(3))});
      break;
    case Kind::kPlace:
      startup_report.places.push_back(
          {text(0), ToEnumeration(message.Number(1), PlaceState::kUnreadable), text(2)});
      break;
    case Kind::kCandidate: {
      Entry entry = {.source = text(1), .library = text(2), .from_manifest = message.Flag(3)};
      entry.name = entry.from_manifest ? entry.source : entry.library;
      (message.Flag(0) ? startup_report.layers : startup_report.drivers)
          .push_back(std::move(entry));
      break;
    }
    case Kind::kResult:
      // The layers come after all the drivers.
      if (auto& entries =
              startup_report.layers.empty() ? startup_report.drivers : startup_report.layers;
          !entries.empty()) {
        entries.back().result = {ToEnumeration(message.Number(0), LoadStatus::kUntried), text(3),
                                 ToEnumeration(message.Number(1), Cause::kPastLimit),
                                 static_cast<int>(message.Number(2)), text(4)};
      }
      break;
    case Kind::kOffered:
      if (message.Number(1) > 0) startup_report.offered[message.Number(0)] += message.Number(1);
      break;
    case Kind::kVisible:
      startup_report.devices.push_back(text(0));
      break;
    case Kind::kStarted:
      startup_report.chosen_platforms = message.Number(0);
      startup_report.is_complete = true;
      break;
    default:
      break;
  }
}

}  // namespace

std::vector<StartupReport> ReadStartupReports(const std::string& path) {
  Text content;
  os::ReadFile(path.c_str(), kMostBytes, content);
  std::string_view messages = Tail(content, helper::kStartupReportHeading.size());
  std::vector<StartupReport> startup_reports;
  std::map<std::pair<int64_t, int64_t>, size_t> indices;
  size_t current = 0;
  for (helper::Message message; TakeMessage(messages, message);) {
    if (message.kind == Kind::kProcess) {
      // A second report from the same loader in the same process replaces the first.
      current = indices.try_emplace({message.Number(0), message.Number(1)}, startup_reports.size())
                    .first->second;
      startup_reports.resize(indices.size());
      startup_reports[current] = {static_cast<uint32_t>(message.Number(0)),
                                  std::string(message.values[2]), std::string(message.values[3])};
    } else if (!startup_reports.empty()) {
      Take(message, startup_reports[current]);
    }
  }
  return startup_reports;
}

Variables OwnVariables() {
  Variables variables;
  const auto add = [](std::string_view entry, void* to) {
    AddVariable(entry, *static_cast<Variables*>(to));
  };
  os::ListVariables(os::kAnyInitial, add, &variables);
  return variables;
}

}  // namespace switchyard::doctor
