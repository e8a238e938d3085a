#include "tools/cldoctor/trace/summary.h"

#include "tools/trace/names/constants.h"
#include "tools/trace/names/functions.h"

namespace switchyard::doctor {
namespace {

// A name, figures that stand to the right, and a remark on what went wrong.
struct Row {
  std::string name;
  Strings figures;
  std::string faults;
};

// The first row is the heading. Empty if there is no other.
std::string Table(const std::vector<Row>& rows, const Screen& screen) {
  // Generated kernels have very long names, and only their own rows should suffer.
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

// The entries of a map, with those first whose value has the greater `weight`.
template <typename Map, typename Weight>
auto HeaviestFirst(const Map& map, Weight weight) {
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

// Many kernels take only a few.
std::string FineMicroseconds(uint64_t nanoseconds) {
  const uint64_t tenths = (nanoseconds + 50) / 100;
  return fmt::format("{}.{}", tenths / 10, tenths % 10);
}

std::string Functions(const Totals& totals, const Screen& screen) {
  std::vector<Row> rows = {{"Function", {"Calls", "Failed", "Time (us)"}, "Errors"}};
  const auto weight = [](const FunctionTotals& function) {
    return std::pair(function.failures, function.nanoseconds);
  };
  for (const auto* entry : HeaviestFirst(totals.functions(), weight)) {
    const auto& [slot, function] = *entry;
    Strings errors;
    for (const auto& [code, count] : function.errors) {
      const char* name = trace::ErrorName(code);
      errors.push_back(fmt::format("{} x{}", name != nullptr ? name : std::to_string(code), count));
    }
    rows.push_back(
        {std::string(trace::DescribeFunction(slot).name),
         {Figure(function.calls), Figure(function.failures), Microseconds(function.nanoseconds)},
         Join(errors, ", ")});
  }
  return Table(rows, screen);
}

uint64_t DeviceTime(const CommandTotals& commands) { return commands.nanoseconds; }

std::string Failures(const CommandTotals& commands) {
  return commands.failures != 0 ? fmt::format("{} failed", commands.failures) : "";
}

std::string Kernels(const Totals& totals, const Screen& screen) {
  std::vector<Row> rows = {{"Kernel", {"Runs", "Device time (us)", "Mean", "Longest"}}};
  for (const auto* entry : HeaviestFirst(totals.kernels(), DeviceTime)) {
    const auto& [name, kernel] = *entry;
    const uint64_t timed = std::max<uint64_t>(kernel.count - kernel.failures, 1);
    rows.push_back(
        {Printable(name),
         {Figure(kernel.count), FineMicroseconds(kernel.nanoseconds),
          FineMicroseconds(kernel.nanoseconds / timed), FineMicroseconds(kernel.longest)},
         Failures(kernel)});
  }
  return Table(rows, screen);
}

std::string OtherCommands(const Totals& totals, const Screen& screen) {
  std::vector<Row> rows = {{"Command", {"Count", "Device time (us)", "Bytes"}}};
  for (const auto* entry : HeaviestFirst(totals.other_commands(), DeviceTime)) {
    const auto& [name, commands] = *entry;
    rows.push_back({name,
                    {Figure(commands.count), FineMicroseconds(commands.nanoseconds),
                     commands.bytes != 0 ? Figure(commands.bytes) : ""},
                    Failures(commands)});
  }
  return Table(rows, screen);
}

// Blanks stay as they are, since a compiler points at a column with them.
std::string Quoted(std::string_view log) {
  log = log.substr(0, log.find_last_not_of(" \t\r\n") + 1);
  if (log.empty()) return "  The driver gave no log.\n";
  std::string quoted;
  while (!log.empty()) {
    std::string line(TakeUntil(log, '\n'));
    if (line.ends_with('\r')) line.pop_back();
    std::ranges::replace(line, '\t', ' ');
    quoted += line.empty() ? "  |\n" : "  | " + Printable(line) + "\n";
  }
  return quoted;
}

std::string BuildLog(const FailedBuild& build, const Screen& screen) {
  const std::string heading =
      fmt::format("{} failed on {}:", Count(build.count, "build"), Printable(build.device));
  const bool is_cut = build.log.size() == trace::kLongestBuildLog;
  return screen.Styled(heading, Style::kBold) + "\n" + Quoted(build.log) +
         (is_cut ? fmt::format("  The log is cut at {} KiB.\n", build.log.size() / 1024) : "");
}

std::string Leaks(const Totals& totals, const Screen& screen) {
  std::vector<Row> rows = {{"Never released", {"Count", "Bytes"}}};
  const std::map<std::string, Leak> leaks = totals.Leaks();
  const auto weight = [](const Leak& leak) { return std::pair(leak.bytes, leak.count); };
  for (const auto* entry : HeaviestFirst(leaks, weight)) {
    const auto& [noun, leak] = *entry;
    rows.push_back(
        {Printable(noun), {Figure(leak.count), leak.bytes != 0 ? Figure(leak.bytes) : ""}});
  }
  return Table(rows, screen);
}

}  // namespace

std::string Summary(const Totals& totals, const Screen& screen) {
  Strings parts = {Functions(totals, screen), Kernels(totals, screen),
                   OtherCommands(totals, screen)};
  for (const auto& build : totals.failed_builds()) parts.push_back(BuildLog(build, screen));
  if (totals.further_failed_builds() != 0) {
    parts.push_back(fmt::format("Not shown: the logs of {}.\n",
                                Count(totals.further_failed_builds(), "more failed build")));
  }
  parts.push_back(Leaks(totals, screen));
  std::erase(parts, "");
  return Join(parts, "\n");
}

}  // namespace switchyard::doctor
