// This file formats the lines of the loader's log. Each line has a prefix with its level, and
// unprintable bytes are escaped.

#include "loader/base/log.h"

#include "loader/base/strings.h"

namespace switchyard {
namespace {

constinit LogLevel threshold = LogLevel::kOff;
constinit LogWriter write_line = nullptr;

}  // namespace

void StartLog(LogLevel level, LogWriter write) {
  write_line = write;
  threshold = level;
}

bool IsLogging(LogLevel level) { return level <= threshold; }

void LogUnchecked(LogLevel level, const char* pattern, const Piece* pieces) {
  if (!IsLogging(level)) return;
  Text line = Format("switchyard: {}: ", {kLogLevelNames[static_cast<int>(level)]});
  AppendPrintable(FormatUnchecked(pattern, pieces), line);
  line.Append("\n");
  write_line(line);
}

}  // namespace switchyard
