// Formats findings as FILE:LINE diagnostics with their callers and notes, and as the JSON that
// docs/checking.md describes.

#include "tools/cldoctor/check/presentation.h"

#include "loader/os/conventions.h"
#include "nlohmann/json.hpp"
#include "tools/cldoctor/system/host.h"
#include "tools/trace/names/constants.h"

namespace switchyard::doctor {
namespace {

using Json = nlohmann::ordered_json;

// Makes the path relative to the working folder, if the file is under that folder.
std::string ShortPath(std::string_view path) {
  static const std::string kHere = RealPath(".") + std::string(os::kFolderSeparator);
  // In code that Bazel has compiled, the debug information calls the working folder /proc/self/cwd.
  for (const std::string_view start :
       {std::string_view(kHere), std::string_view("/proc/self/cwd/"), std::string_view("./")}) {
    while (path.starts_with(start) && start.size() > 1) path.remove_prefix(start.size());
  }
  return std::string(path);
}

std::string LocationOf(const Frame& frame) {
  if (frame.line != 0) return Printable(fmt::format("{}:{}", ShortPath(frame.file), frame.line));
  return Printable(fmt::format("{}+{:#x}", ShortPath(frame.module), frame.offset));
}

// Up to `most` "called from" lines. A call inside a utility function says little without its
// callers.
std::string Callers(const CallStack& stack, size_t most) {
  std::string text;
  for (size_t index = 1; index < stack.size() && most != 0 && stack[index - 1].function != "main";
       ++index) {
    if (stack[index].line == 0) continue;
    text += fmt::format("    called from {}\n", LocationOf(stack[index]));
    --most;
  }
  return text;
}

std::string CallOf(const Finding& finding) {
  if (finding.function.empty()) return {};
  if (finding.subject.empty()) return finding.function + ": ";
  return fmt::format("{}({}): ", finding.function, Printable(finding.subject));
}

size_t CountWarnings(const std::vector<Finding>& findings) {
  return std::ranges::count(findings, true, &Finding::is_warning);
}

Json OrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

void AddLocation(const CallStack& stack, Json& json) {
  const auto line_of = [](const Frame& frame) {
    return frame.line != 0 ? Json(frame.line) : Json();
  };
  const Frame first = stack.empty() ? Frame() : stack[0];
  json["file"] = OrNull(first.file);
  json["line"] = line_of(first);
  json["stack"] = Json::array();
  for (const Frame& frame : stack) {
    json["stack"].push_back({{"module", OrNull(frame.module)},
                             {"offset", frame.offset},
                             {"function", OrNull(frame.function)},
                             {"file", OrNull(frame.file)},
                             {"line", line_of(frame)}});
  }
}

Json FindingAsJson(const Finding& finding) {
  Json json = {{"rule", NameOf(finding.rule)},
               {"severity", finding.is_warning ? "warning" : "error"},
               {"function", OrNull(finding.function)},
               {"subject", OrNull(finding.subject)},
               {"message", finding.message},
               {"error", finding.returned != 0 ? Json(trace::DescribeError(finding.returned).view())
                                               : Json()},
               {"log", OrNull(finding.log)},
               {"count", finding.count},
               {"follows_earlier_failure", finding.is_consequence},
               {"pid", finding.process}};
  AddLocation(finding.stack, json);
  json["notes"] = Json::array();
  for (const Note& note : finding.notes) {
    json["notes"].push_back({{"message", note.message}});
    AddLocation(note.stack, json["notes"].back());
  }
  return json;
}

}  // namespace

std::string LocationOf(const CallStack& stack) {
  return stack.empty() ? "cldoctor" : LocationOf(stack[0]);
}

std::string FindingAsText(const Finding& finding, const Screen& screen) {
  constexpr size_t kMostCallers = 3;
  std::string text =
      fmt::format("{} {} {}{} [{}]\n", screen.Styled(LocationOf(finding.stack) + ":", Style::kBold),
                  finding.is_warning ? screen.Styled("warning:", Style::kYellow)
                                     : screen.Styled("error:", Style::kRed),
                  CallOf(finding), Printable(finding.message), NameOf(finding.rule));
  if (finding.returned != 0) {
    const char* name = trace::ErrorName(finding.returned);
    text += fmt::format("    the call returned {}{}{}\n", finding.returned,
                        name != nullptr ? ", " : "", name != nullptr ? name : "");
  }
  text += Callers(finding.stack, kMostCallers);
  if (!finding.log.empty()) text += QuotedLog(finding.log, "    ");
  for (const Note& note : finding.notes) {
    text +=
        fmt::format("{} note: {}\n{}", screen.Styled(LocationOf(note.stack) + ":", Style::kBold),
                    Printable(note.message), Callers(note.stack, 1));
  }
  return text;
}

std::string SummaryAsText(const std::vector<Finding>& findings, const Screen& screen) {
  std::string text;
  for (const Finding& finding : findings) {
    if (finding.count == 1) continue;
    text += fmt::format("{} note: {}this happened {} times [{}]\n",
                        screen.Styled(LocationOf(finding.stack) + ":", Style::kBold),
                        CallOf(finding), finding.count, NameOf(finding.rule));
  }
  const size_t warnings = CountWarnings(findings);
  const size_t consequences = std::ranges::count(findings, true, &Finding::is_consequence);
  return text +
         fmt::format("cldoctor check: {}{} and {}\n", Count(findings.size() - warnings, "error"),
                     consequences != 0
                         ? fmt::format(" ({} following from an earlier failure)", consequences)
                         : "",
                     Count(warnings, "warning"));
}

Json FindingsAsJson(const std::vector<Finding>& findings, int status, const Strings& gaps) {
  Json list = Json::array();
  for (const Finding& finding : findings) list.push_back(FindingAsJson(finding));
  return {{"version", 1},
          {"program_status", status},
          {"errors", findings.size() - CountWarnings(findings)},
          {"warnings", CountWarnings(findings)},
          {"findings", list},
          {"gaps", gaps}};
}

}  // namespace switchyard::doctor
