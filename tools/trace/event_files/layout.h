// Defines the layout of event files, in which the trace and check layers store binary trace events.
// A folder holds one file for each thread that writes:
//
//   | header | open calls | window | earlier events ...
//   |<---------- mapped ---------->|
//
// The thread writes events to the window. The window is mapped, so the kernel keeps its content
// even if the process crashes. When the window is full, the thread copies the events to the end of
// the file and reuses the window.
//
// "Open calls" is an array with one entry for each call that has not returned. An entry holds one
// trace event, and is free when the event's size is zero.

#ifndef SWITCHYARD_TOOLS_TRACE_EVENT_FILES_LAYOUT_H_
#define SWITCHYARD_TOOLS_TRACE_EVENT_FILES_LAYOUT_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "tools/trace/event_files/coding.h"

namespace switchyard::trace {

// Users set this variable when they use the layer without cldoctor.
inline constexpr char kFileVariable[] = "OCL_TRACE_FILE";
// Users or cldoctor set these two. The first turns on the timing of device commands. The second
// holds patterns for the names of the functions to record.
inline constexpr char kDeviceVariable[] = "OCL_TRACE_DEVICE";
inline constexpr char kOnlyVariable[] = "OCL_TRACE_ONLY";
// cldoctor sets this to the folder for event files. The folder also holds the SharedCounters.
inline constexpr char kFolderVariable[] = "OCL_TRACE_RECORDS";

// Without cldoctor, the folder for event files has the trace's name with this suffix.
inline constexpr std::string_view kFolderSuffix = ".records";

// An event file is called PROCESS-NANOSECONDS-THREAD, with this suffix.
inline constexpr std::string_view kFileSuffix = ".calls";

// "SYREC" and the version of this layout and of the trace events.
inline constexpr uint64_t kMagic = 0x02'00'00'43'45'52'59'53;

// This replaces kMagic once the file's events have been merged into the JSON trace. The mark is
// needed because Windows cannot always remove the file at once.
inline constexpr uint64_t kMagicOfMerged = 0x00'00'44'45'53'55'59'53;

// The writer changes the header only by single stores, so the header is consistent whenever the
// process is killed.
template <typename Number>
struct alignas(8) FileHeaderOf {
  Number magic;
  uint32_t process;
  uint32_t is_closed;      // Nonzero once the writer has closed the file.
  Number written;          // The total size of all complete events, in bytes.
  Number copied;           // How many of those bytes were copied out of the window.
  Number progress;         // Increases as calls return, so a reader can detect a hang.
  uint32_t process_token;  // From os::ProcessToken. Tells apart processes with the same id.
  char process_name[100];
};

// Readers use FileHeader, and the writer maps MappedFileHeader. The two types are needed because on
// 32-bit x86 a plain uint64_t is not aligned well enough for atomic operations.
using FileHeader = FileHeaderOf<uint64_t>;
using MappedFileHeader = FileHeaderOf<std::atomic<uint64_t>>;
static_assert(sizeof(FileHeader) == sizeof(MappedFileHeader));

inline constexpr size_t kMappedBytes = size_t{128} * 1024;

// A thread has several open calls if it calls OpenCL from a callback.
inline constexpr size_t kMostOpenCalls = 4;
inline constexpr size_t kOpenCallBytes = 2048;
inline constexpr size_t kOpenCallsOffset = sizeof(FileHeader);

inline constexpr size_t kWindowOffset = kOpenCallsOffset + kMostOpenCalls * kOpenCallBytes;
inline constexpr size_t kWindowBytes = kMappedBytes - kWindowOffset;
static_assert(kLargestTraceEvent <= kWindowBytes);

// The name of the file with the counters that all traced processes share. cldoctor creates the file
// before the program starts, so the counters work even if the disk fills up.
inline constexpr std::string_view kCountersName = "counters";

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
