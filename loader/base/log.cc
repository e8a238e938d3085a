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

void Log(LogLevel level, const char* pattern, std::initializer_list<Piece> pieces) {
  if (!IsLogging(level)) return;
  Text line = Format("switchyard: %: ", {kLogLevelNames[static_cast<int>(level)]});
  AppendPrintable(Format(pattern, pieces), line);
  line.Append("\n");
  write_line(line);
}

}  // namespace switchyard
