// Defines the messages between a helper process, which loads drivers, and its supervisor, which is
// the loader's guard or cldoctor. The supervisor sends one request, and the helper process appends
// to its answer as it works. cldoctor's helper process is called the probe.
//
// The request and the answer are each a series of messages. A message is a kind followed by
// kValuesInMessage values. The kind and each value end in a NUL. Start-up reports, which a loader
// in the user's program writes for cldoctor, use the same format.

#ifndef SWITCHYARD_LOADER_HELPER_PROTOCOL_H_
#define SWITCHYARD_LOADER_HELPER_PROTOCOL_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "loader/base/strings.h"

namespace switchyard::helper {

inline constexpr size_t kValuesInMessage = 6;

// The comment on each kind lists the message's values. Numbers are in decimal.
enum class Kind : char {
  // In every request.
  kDriver = 'A',  // Library, whether its platforms stay first, whether it is a fallback.
  kLayer,         // Library.

  // In the guard's request.
  kOptions,  // The members of StartOptions.

  // In cldoctor's request.
  kOpen,      // The loader's path, or none for the loader that the system gives a program.
  kIdentify,  // No values. The probe only asks for the loader's name and version.
  // No values. Asks for a probe start: the loader starts on the request's drivers and layers, and
  // does not search for any.
  kProbeStart,
  kKernels,  // A device's index. The probe runs a kernel on that device and each later one.

  // In the answer to the guard.
  kEnter,   // The index of the driver or layer that runs next, and whether it is a layer.
  kCounts,  // For one platform: how many GPUs, how many devices, and whether a query failed.

  // In the answer to cldoctor, in this order.
  kReady,     // No values. The probe has started, so a later failure is not the probe's own fault.
  kRefusal,   // Why the loader cannot be used.
  kLoader,    // The loader's real path.
  kIdentity,  // The loader's name and version, and whether it supports probe starts.
  kOutcome,   // For each driver and then each layer: load status, cause, code, detail, subject.
  // In a probe start, for each device that the drivers have: its platform's number, its own number,
  // its type, its name, and whether it is hidden.
  kNumbered,
  kHardwareIds,  // For that device: PCI address, and the two halves of its UUID.
  // Name, version, the driver's index, and the platform's number. The last two are -1 unless a
  // probe start found them.
  kPlatform,
  // Name, type, whether the device is available, its vendor's ID, and its index among the kNumbered
  // messages or -1.
  kDevice,
  kDetails,  // For that device: its driver's version, and its memory in bytes.
  kListed,   // Microseconds taken to start up and to list the platforms and devices.
  kLibrary,  // The path of a library that is in the process.
  kStep,     // What the kernel check is about to do.
  kKernel,   // KernelResult, error code, build log: one message for each device.

  // The last message of every complete answer.
  kEnd,

  // In a start-up report. The loader writes one report after its search for drivers, and a second,
  // complete report when start-up is over.
  kProcess = 'a',  // Process id, a time that tells loaders apart, program's path, loader's path.
  kVariable,       // NAME=VALUE, for each variable of the process.
  kSetting,        // Name, value, file, line: for each setting in force.
  kPlace,          // Name, PlaceState, detail.
  kCandidate,      // Whether it is a layer, source, library, whether the source is a manifest.
  kResult,         // For that candidate, as in kOutcome.
  kOffered,        // For one platform: its driver's index, and how many devices it has.
  kVisible,        // The name of a device that the program can see.
  kStarted,        // How many platforms are listed once the choice of devices is applied.
};

// The file for start-up reports begins with this line. A program may bundle a loader of another
// release, so change the number whenever a report's messages or the enumerations in them change.
inline constexpr std::string_view kStartupReportHeading = "Switchyard start-up reports 1\n";

enum class KernelResult : uint8_t { kNotTried, kPassed, kFailed, kWrongValues };

struct Message {
  Kind kind = Kind::kEnd;
  std::string_view values[kValuesInMessage];

  // Returns zero if the value is not a number. The digits are parsed here because OpenCL.dll has no
  // C library.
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

// Moves the first message of `text` into `message`. Returns false at the end of the text.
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
