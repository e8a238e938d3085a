// What a helper process and its supervisor say to each other. The supervisor is the loader's guard
// or cldoctor. It sends one request, and the helper appends to its answer as it goes.
//
// Both texts are a series of messages. A message is a kind and kValuesInMessage values, each of
// which ends in a NUL.
#ifndef SWITCHYARD_LOADER_HELPER_PROTOCOL_H_
#define SWITCHYARD_LOADER_HELPER_PROTOCOL_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "loader/base/strings.h"

namespace switchyard::helper {

inline constexpr size_t kValuesInMessage = 6;

// A comment names the values that a message has. Numbers are in decimal.
enum class Kind : char {
  // In every request.
  kDriver = 'A',  // Library, whether its platforms stay first, whether it is a fallback.
  kLayer,         // Library.

  // In the guard's request.
  kOptions,  // The members of StartOptions.

  // In cldoctor's request.
  kOpen,        // The loader's path, or none for the loader that the system gives a program.
  kIdentify,    // Only ask the loader who it is.
  kProbeStart,  // Start the loader on the request's drivers and layers, in place of its own search.
  kKernels,     // Run a kernel on each device, from this number on.

  // In the answer to the guard.
  kEnter,   // The number of the driver or layer that runs next, and whether it is a layer.
  kCounts,  // For one platform: its GPUs, its devices of any type, and whether a query failed.

  // In the answer to cldoctor, in this order.
  kReady,     // The probe runs. Whatever goes wrong from here on is not its own fault.
  kRefusal,   // Why the loader cannot be used.
  kLoader,    // The loader's real path.
  kIdentity,  // The loader's name and version, and whether it takes trials.
  kOutcome,   // Verdict, cause, code, detail, subject: for each driver, and then each layer.
  kNumbered,  // Platform's number, number, type, name, whether it is hidden: in a trial, for each
              // device that the drivers have.
  kHardwareIds,  // For that device: PCI address, and the two halves of its UUID.
  kPlatform,     // Name, version; and in a trial its driver's place, and its own number.
  kDevice,   // Name, type, whether it is available, vendor's ID, place among the numbered or -1.
  kDetails,  // For that device: its driver's version, and its memory in bytes.
  kListed,   // Microseconds that start-up and the lists took.
  kLibrary,  // The path of a library that is in the process.
  kStep,     // What the kernel check is about to do.
  kKernel,   // KernelResult, error code, build log: one message for each device.

  // The last message of every whole answer.
  kEnd,

  // In a loader's account of its start-up in a program. It gives one account after its search, and
  // a whole new one when start-up is over.
  kProcess = 'a',  // Process id, a time that tells loaders apart, program's path, loader's path.
  kVariable,       // NAME=VALUE, for each variable of the process.
  kSetting,        // Name, value, file, line: for each setting in force.
  kPlace,          // Name, PlaceState, detail.
  kCandidate,      // Whether it is a layer, source, library, whether the source is a manifest.
  kResult,         // For that candidate, as in kOutcome.
  kOffered,        // For one platform: its driver's place, and how many devices it has.
  kVisible,        // The name of a device that the program can see.
  kStarted,        // How many platforms the choice of devices has left.
};

// The file for accounts starts with this. A program may bundle a loader of another release, so the
// number must change whenever an account's messages or the enumerations in them do.
inline constexpr std::string_view kStartupReportHeading = "Switchyard start-up reports 1\n";

enum class KernelResult : uint8_t { kNotTried, kPassed, kFailed, kWrongValues };

struct Message {
  Kind kind = Kind::kEnd;
  std::string_view values[kValuesInMessage];

  // Zero if the value is no number. OpenCL.dll has no C library to parse it with.
  int64_t Number(size_t index) const {
    const bool is_negative = StartsWith(values[index], "-");
    uint64_t number = 0;
    for (const char digit : Tail(values[index], is_negative ? 1 : 0)) {
      if (digit < '0' || digit > '9') return 0;
      number = number * 10 + static_cast<uint64_t>(digit - '0');
    }
    return static_cast<int64_t>(is_negative ? 0 - number : number);
  }
  bool Flag(size_t index) const { return values[index] == "1"; }
};

// Removes the first message from `text`. False at the end.
inline bool TakeMessage(std::string_view& text, Message& message) {
  const std::string_view kind = TakeUntil(text, '\0');
  for (std::string_view& value : message.values) value = TakeUntil(text, '\0');
  if (kind.size() != 1) return false;
  message.kind = static_cast<Kind>(*kind.begin());
  return true;
}

inline void AppendMessage(Kind kind, std::initializer_list<Piece> values, Text& text) {
  const std::string_view end("\0", 1);
  const char letter = static_cast<char>(kind);
  text.Append({&letter, 1});
  text.Append(end);
  for (size_t index = 0; index < kValuesInMessage; ++index) {
    if (index < values.size()) values.begin()[index].AppendTo(text);
    text.Append(end);
  }
}

}  // namespace switchyard::helper

#endif  // SWITCHYARD_LOADER_HELPER_PROTOCOL_H_
