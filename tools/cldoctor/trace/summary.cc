// Formats the summary of a trace as text: for each process, tables of its calls, kernels, other
// commands and leaks, and the logs of its failed builds.

#include "tools/cldoctor/trace/summary.h"

#include "tools/trace/event_files/trace_events.h"

namespace switchyard::doctor {
namespace {

// One row of a table: a name, right-aligned figures, and a note on any errors.
struct Row {
  std::string name;
  Strings figures;
  std::string faults;
};

// Formats a table whose first row is the heading. Returns an empty string if it has no other row.
std::string Table(const std::vector<Row>& rows, const Screen& screen) {
  // Generated kernels have very long names. A longer name than this widens only its own row.
  constexpr size_t kWidestName = 48;
  if (rows.size() < 2) return {};
  size_t name_width = 0;
  std::vector<size_t> widths(rows[0].figures.size());
  for (const Row& row : rows) {
    name_width = std::max(name_width, std::min(row.name.size(), kWidestName));
    for (size_t column = 0; column < widths.size(); ++column)
      widths[column] = std::max(widths[column], row.figures[column].size());
  }
  std::string table;
  for (const Row& row : rows) {
    const bool is_heading = &row == rows.data();
    std::string line = fmt::format("{:{}}", row.name, name_width);
    for (size_t column = 0; column < widths.size(); ++column)
      line += fmt::format("  {:>{}}", row.figures[column], widths[column]);
    if (!row.faults.empty())
      line += "  " + screen.Styled(row.faults, is_heading ? Style::kPlain : Style::kRed);
    line.erase(line.find_last_not_of(' ') + 1);
    table += screen.Styled(line, is_heading ? Style::kBold : Style::kPlain) + "\n";
  }
  return table;
}

// Returns the entries of a map in descending order of weight(value), and then by key.
template <typename Map, typename Weight>
auto SortedByWeight(const Map& map, Weight weight) {
  std::vector<const typename Map::value_type*> entries;
  entries.reserve(map.size());
  for (const auto& entry : map) entries.push_back(&entry);
  std::sort(entries.begin(), entries.end(), [&](const auto* left, const auto* right) {
    const auto left_weight = weight(left->second);
    const auto right_weight = weight(right->second);
    return left_weight != right_weight ? left_weight > right_weight : left->first < right->first;
  });
  return entries;
}

std::string Figure(uint64_t number) { return std::to_string(number); }

std::string Microseconds(uint64_t nanoseconds) { return Figure((nanoseconds + 500) / 1000); }

// Shows one decimal place, because many kernels take only a few microseconds.
std::string FineMicroseconds(uint64_t nanoseconds) {
  const uint64_t tenths = (nanoseconds + 50) / 100;
  return fmt::format("{}.{}", tenths / 10, tenths % 10);
}

std::string Functions(const ProcessTotals& totals, const Screen& screen) {
  std::vector<Row> rows = {{"Function", {"Calls", "Failed", "Time (us)"}, "Errors"}};
  const auto weight = [](const FunctionTotals& function) {
    return std::pair(function.failures, function.nanoseconds);
  };
  for (const auto* entry : SortedByWeight(totals.functions, weight)) {
    const auto& [name, function] = *entry;
    Strings errors;
    for (const auto& [error, count] : function.errors)
      errors.push_back(fmt::format("{} x{}", Printable(error), count));
    rows.push_back(
        {Printable(name),
         {Figure(function.calls), Figure(function.failures), Microseconds(function.nanoseconds)},
         Join(errors, ", ")});
  }
  return Table(rows, screen);
}

std::string UnfinishedCalls(const ProcessTotals& totals, const Screen& screen) {
  std::vector<Row> rows = {{"Never returned", {"Thread"}}};
  for (const UnfinishedCall& call : totals.unfinished_calls)
    rows.push_back({Printable(call.function), {Figure(call.thread)}});
  return Table(rows, screen);
}

uint64_t DeviceTime(const CommandTotals& commands) { return commands.nanoseconds; }

std::string DeviceFigure(const CommandTotals& commands, uint64_t nanoseconds) {
  return commands.timed != 0 ? FineMicroseconds(nanoseconds) : "-";
}

std::string Failures(const CommandTotals& commands) {
  return commands.failures != 0 ? fmt::format("{} failed", commands.failures) : "";
}

std::string Kernels(const DeviceTotals& device, const Screen& screen) {
  std::vector<Row> rows = {{"Kernel", {"Runs", "Device time (us)", "Mean", "Longest"}}};
  for (const auto* entry : SortedByWeight(device.kernels, DeviceTime)) {
    const auto& [name, kernel] = *entry;
    const uint64_t mean = kernel.nanoseconds / std::max<uint64_t>(kernel.timed, 1);
    rows.push_back({Printable(name),
                    {Figure(kernel.count), DeviceFigure(kernel, kernel.nanoseconds),
                     DeviceFigure(kernel, mean), DeviceFigure(kernel, kernel.longest)},
                    Failures(kernel)});
  }
  return Table(rows, screen);
}

std::string OtherCommands(const DeviceTotals& device, const Screen& screen) {
  std::vector<Row> rows = {{"Command", {"Count", "Device time (us)", "Bytes"}}};
  for (const auto* entry : SortedByWeight(device.other_commands, DeviceTime)) {
    const auto& [name, commands] = *entry;
    rows.push_back({Printable(name),
                    {Figure(commands.count), DeviceFigure(commands, commands.nanoseconds),
                     commands.bytes != 0 ? Figure(commands.bytes) : ""},
                    Failures(commands)});
  }
  return Table(rows, screen);
}

std::string BuildLog(const FailedBuild& build, const Screen& screen) {
  const std::string heading =
      fmt::format("{} failed on {}:", Count(build.count, "build"), Printable(build.device));
  const bool is_cut = build.log.size() == trace::kLongestBuildLog;
  return screen.Styled(heading, Style::kBold) + "\n" + QuotedLog(build.log, "  ") +
         (is_cut ? fmt::format("  The log is cut at {} KiB.\n", build.log.size() / 1024) : "");
}

std::string Leaks(const ProcessTotals& totals, const Screen& screen) {
  std::vector<Row> rows = {{"Never released", {"Count", "Bytes"}}};
  const auto weight = [](const Leak& leak) { return std::pair(leak.bytes, leak.count); };
  for (const auto* entry : SortedByWeight(totals.leaks, weight)) {
    const auto& [noun, leak] = *entry;
    rows.push_back(
        {Printable(noun), {Figure(leak.count), leak.bytes != 0 ? Figure(leak.bytes) : ""}});
  }
  return Table(rows, screen);
}

std::string Heading(std::string_view kind, uint32_t number, const std::string& name,
                    const Screen& screen) {
  return screen.Styled(
             fmt::format("{} {}{}{}", kind, number, name.empty() ? "" : ": ", Printable(name)),
             Style::kBold) +
         "\n";
}

void AddProcess(const ProcessTotals& totals, const Screen& screen, Strings& parts) {
  parts.push_back(Functions(totals, screen));
  parts.push_back(UnfinishedCalls(totals, screen));
  for (const auto& [number, device] : totals.devices) {
    if (totals.devices.size() > 1) parts.push_back(Heading("Device", number, device.name, screen));
    parts.push_back(Kernels(device, screen));
    parts.push_back(OtherCommands(device, screen));
    if (device.lacks_times)
      parts.push_back(
          fmt::format("The driver of {} gives no times for commands.\n", Printable(device.name)));
  }
  for (const auto& build : totals.failed_builds) parts.push_back(BuildLog(build, screen));
  if (totals.further_failed_builds != 0) {
    parts.push_back(fmt::format("Not shown: the logs of {}.\n",
                                Count(totals.further_failed_builds, "more failed build")));
  }
  parts.push_back(Leaks(totals, screen));
}

}  // namespace

std::string Summary(const Totals& totals, const Screen& screen) {
  Strings parts;
  for (const auto& [id, process] : totals) {
    if (totals.size() > 1) parts.push_back(Heading("Process", id, process.name, screen));
    AddProcess(process, screen, parts);
  }
  std::erase(parts, "");
  return Join(parts, "\n");
}

}  // namespace switchyard::doctor
