// What cldoctor and its probe say to each other.
//
// They share one block of memory: a header, the request, and then the answer. Unlike a pipe, memory
// outlasts a driver that closes every descriptor. Unlike a command line, it holds any request.
// Both texts are records: a kind and kValuesInRecord values, each ended by a NUL.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_PROBE_PROTOCOL_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_PROBE_PROTOCOL_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "loader/base/strings.h"

namespace switchyard::probe {

struct ChannelHeader {
  uint32_t request_size;
  uint32_t answer_size;  // It grows by whole records.
};

inline constexpr size_t kAnswerCapacity = size_t{16} * 1024 * 1024;
inline constexpr size_t kValuesInRecord = 5;

// A comment names the values that a record has. Numbers are in decimal.
enum class Kind : char {
  // The request.
  kOpen = 'A',   // The loader's path, or none for the one that the system gives a program.
  kIdentify,     // Only ask the loader who it is.
  kTrial,        // Start it on the drivers and layers that follow, in place of its own search.
  kDriver,       // Library.
  kFixedDriver,  // Library, whose platforms stay first.
  kLayer,        // Library.
  kKernels,      // Run a kernel on each device, from this number on.

  // The answer, in this order.
  kReady,     // The probe runs. Whatever goes wrong from here on is not its own fault.
  kRefusal,   // Why the loader cannot be used.
  kLoader,    // Its real path.
  kIdentity,  // Its name and version, and whether it takes trials.
  kOutcome,   // Verdict, cause, code, detail, subject: for each driver, and then each layer.
  kNumbered,  // Platform's number, number, type, name, whether it is hidden: in a trial, for each
              // device that the drivers have.
  kPlatform,  // Name, version; and in a trial its driver's place, and its own number.
  kDevice,    // Name, type, whether it is available, vendor's ID, place among the numbered or -1.
  kListed,    // Microseconds that start-up and the lists took.
  kLibrary,   // The path of one that is in the process.
  kStep,      // What the kernel check is about to do.
  kKernel,    // KernelResult, error code, build log: one for each device.
  kEnd,
};

enum class KernelResult : uint8_t { kNotTried, kPassed, kFailed, kWrongValues };

struct Record {
  Kind kind = Kind::kEnd;
  std::string_view values[kValuesInRecord];
};

// Removes the first record from `text`. False at the end.
inline bool TakeRecord(std::string_view& text, Record& record) {
  const std::string_view kind = TakeUntil(text, '\0');
  for (std::string_view& value : record.values) value = TakeUntil(text, '\0');
  if (kind.size() != 1) return false;
  record.kind = static_cast<Kind>(*kind.begin());
  return true;
}

inline void AppendRecord(Kind kind, std::initializer_list<Piece> values, Text& text) {
  const std::string_view end("\0", 1);
  const char letter = static_cast<char>(kind);
  text.Append({&letter, 1});
  text.Append(end);
  for (size_t index = 0; index < kValuesInRecord; ++index) {
    if (index < values.size()) values.begin()[index].AppendTo(text);
    text.Append(end);
  }
}

}  // namespace switchyard::probe

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_PROBE_PROTOCOL_H_
