// The loader's log. It is off until start-up reads the variables.

#ifndef SWITCHYARD_LOADER_BASE_LOG_H_
#define SWITCHYARD_LOADER_BASE_LOG_H_

#include <cstdint>
#include <initializer_list>

#include "loader/base/text.h"

namespace switchyard {

enum class LogLevel : uint8_t { kOff, kError, kWarn, kInfo, kDebug };

inline constexpr const char* kLogLevelNames[] = {"off", "error", "warn", "info", "debug"};

using LogWriter = void (*)(const Text& line);

// Sends each line at `level` or more severe to `write`.
void StartLog(LogLevel level, LogWriter write);

bool IsLogging(LogLevel level);

// Writes one line. The pattern is as for Format, and control characters are escaped.
void Log(LogLevel level, const char* pattern, std::initializer_list<Piece> pieces = {});

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_LOG_H_
