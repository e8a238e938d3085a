#include <cstdlib>

#include "loader/base/strings.h"
#include "tools/cldoctor/table.h"
#include "tools/cldoctor/trace.h"

namespace switchyard::doctor {
namespace {

struct Tally {
  Text name;
  int64_t count = 0;
};

struct FunctionTotals {
  Text name;
  int64_t count = 0;
  int64_t failures = 0;
  double microseconds = 0;
  Vector<Tally> errors;
};

template <typename Named>
Named* FindOrAdd(Vector<Named>& list, std::string_view name) {
  Named* found = std::ranges::find(list, name, [](const Named& item) { return item.name.view(); });
  return found != list.end() ? found : list.Append({Text(name)});
}

// What follows `opening` in one of the layer's own lines, up to a quote. No argument can imitate
// an opening, because quotes in strings are escaped.
std::string_view Field(std::string_view line, std::string_view opening) {
  const size_t start = line.find(opening);
  if (start == std::string_view::npos) return {};
  line = Tail(line, start + opening.size());
  return TakeUntil(line, '"');
}

void Count(std::string_view line, Vector<FunctionTotals>& functions) {
  const std::string_view name = Field(line, R"({"name":")");
  const std::string_view duration = Field(line, R"(,"dur":)");
  FunctionTotals* function = duration.empty() ? nullptr : FindOrAdd(functions, name);
  if (function == nullptr) return;
  ++function->count;
  function->microseconds += std::strtod(Text(duration).c_str(), nullptr);
  const std::string_view error = Field(line, R"(,"error":")");
  if (error.empty()) return;
  ++function->failures;
  if (Tally* tally = FindOrAdd(function->errors, error)) ++tally->count;
}

bool MattersMore(const FunctionTotals& left, const FunctionTotals& right) {
  if (left.failures != right.failures) return left.failures > right.failures;
  return left.microseconds > right.microseconds;
}

}  // namespace

Text SummarizeTrace(std::FILE* trace, bool colour) {
  Vector<FunctionTotals> functions;
  // Above the longest event: its strings are cut at 1 KiB, and escaping takes six bytes for one.
  static char line[32768];
  while (std::fgets(line, sizeof(line), trace) != nullptr) Count(line, functions);
  if (functions.empty()) {
    return Text("No OpenCL calls were traced. Does the program's loader support layers?\n");
  }
  std::ranges::make_heap(functions, MattersMore);
  std::ranges::sort_heap(functions, MattersMore);

  Table table;
  table.AddRow({{"Function", Style::kBold},
                {"Calls", Style::kBold},
                {"Failed", Style::kBold},
                {"Time (us)", Style::kBold},
                {"Errors", Style::kBold}});
  for (const FunctionTotals& function : functions) {
    Text errors;
    for (const Tally& error : function.errors) {
      errors.AppendFormat("%% x%", {errors.empty() ? "" : ", ", error.name, error.count});
    }
    table.AddRow({{function.name},
                  {function.count},
                  {function.failures},
                  {static_cast<int64_t>(function.microseconds)},
                  {errors, Style::kRed}});
  }
  Text out;
  table.AppendTo(out, colour);
  return out;
}

}  // namespace switchyard::doctor
