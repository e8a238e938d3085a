// How records lie on disk until they become JSON. A folder holds one file for each thread that
// writes:
//
//   | header | open calls | window | earlier records ...
//   |<---------- mapped ---------->|
//
// The thread writes to the window, which the kernel keeps however the process ends. When that is
// full, the thread copies it to the end of the file and uses it again.
//
// Each call that has not returned has a record among the open calls. Its place is free again once
// the record's size is zero.

#ifndef SWITCHYARD_TOOLS_TRACE_EVENT_FILES_LAYOUT_H_
#define SWITCHYARD_TOOLS_TRACE_EVENT_FILES_LAYOUT_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "tools/trace/event_files/coding.h"

namespace switchyard::trace {

// Set by users, for the layer alone.
inline constexpr char kFileVariable[] = "OCL_TRACE_FILE";
// Set by either. The first is a switch, and the second has patterns for functions.
inline constexpr char kDeviceVariable[] = "OCL_TRACE_DEVICE";
inline constexpr char kOnlyVariable[] = "OCL_TRACE_ONLY";
// Set by cldoctor: a folder with a Tally, whose records cldoctor will read.
inline constexpr char kFolderVariable[] = "OCL_TRACE_RECORDS";

// The layer alone keeps its records in a folder named as the trace, with this added.
inline constexpr std::string_view kFolderEnding = ".records";

// A file is called PROCESS-NANOSECONDS-THREAD, with this added.
inline constexpr std::string_view kFileEnding = ".calls";

// "SYREC" and the version of this layout and of the records.
inline constexpr uint64_t kMagic = 0x02'00'00'43'45'52'59'53;

// In its place once the records are in the trace. Windows cannot always remove the file at once.
inline constexpr uint64_t kMagicOfUsed = 0x00'00'44'45'53'55'59'53;

// Each change to it is a single store, so it is right whenever the process is killed.
template <typename Number>
struct alignas(8) FileHeaderOf {
  Number magic;
  uint32_t process;
  uint32_t is_closed;      // Its process has said that it will write no more.
  Number written;          // The bytes of all whole records.
  Number copied;           // Those of them that have left the window.
  Number progress;         // It grows as calls return, so a reader can tell a hang.
  uint32_t process_token;  // As os::ProcessToken gives it.
  char process_name[100];
};

// As it is read from the file, and as its writer maps it. On 32-bit x86 a plain uint64_t is not
// aligned well enough for atomic operations.
using FileHeader = FileHeaderOf<uint64_t>;
using MappedFileHeader = FileHeaderOf<std::atomic<uint64_t>>;
static_assert(sizeof(FileHeader) == sizeof(MappedFileHeader));

inline constexpr size_t kMappedBytes = size_t{128} * 1024;

// A thread is in several calls if it calls from a callback.
inline constexpr size_t kMostOpenCalls = 4;
inline constexpr size_t kOpenCallBytes = 2048;
inline constexpr size_t kOpenCallsOffset = sizeof(FileHeader);

inline constexpr size_t kWindowOffset = kOpenCallsOffset + kMostOpenCalls * kOpenCallBytes;
inline constexpr size_t kWindowBytes = kMappedBytes - kWindowOffset;
static_assert(kLargestTraceEvent <= kWindowBytes);

// Counts that all traced processes share. cldoctor makes the file, so a full disk cannot stop them.
inline constexpr std::string_view kCountersName = "tally";

template <typename Number>
struct alignas(8) CountersOf {
  Number layers_started;
  Number loaders_refused;
  Number lost_trace_events;
};

using SharedCounters = CountersOf<uint64_t>;
using MappedCounters = CountersOf<std::atomic<uint64_t>>;

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_EVENT_FILES_LAYOUT_H_
