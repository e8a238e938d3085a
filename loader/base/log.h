// This header declares the loader's log. The log is off until start-up has read the settings.

#ifndef SWITCHYARD_LOADER_BASE_LOG_H_
#define SWITCHYARD_LOADER_BASE_LOG_H_

#include <cstdint>

#include "loader/base/text.h"

namespace switchyard {

enum class LogLevel : uint8_t { kOff, kError, kWarn, kInfo, kDebug };

inline constexpr const char* kLogLevelNames[] = {"off", "error", "warn", "info", "debug"};

using LogWriter = void (*)(const Text& line);

// Sends each line at `level` or more severe to `write`.
void StartLog(LogLevel level, LogWriter write);

bool IsLogging(LogLevel level);

void LogUnchecked(LogLevel level, const char* pattern, const Piece* pieces);

// Writes one line. The pattern is as for Format, and control characters are escaped.
template <size_t kCount>
inline void Log(LogLevel level, Pattern<kCount> pattern, const Piece (&pieces)[kCount]) {
  LogUnchecked(level, pattern.text, pieces);
}

inline void Log(LogLevel level, Pattern<0> line) { LogUnchecked(level, line.text, nullptr); }

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_LOG_H_
