// Performs one test run for the guard. A helper process starts some drivers and layers, and the
// loader watches how far that process gets.

#ifndef SWITCHYARD_LOADER_GUARD_HELPER_RUNNER_H_
#define SWITCHYARD_LOADER_GUARD_HELPER_RUNNER_H_

#include <cstdint>
#include <string_view>

#include "loader/discovery/discovery.h"
#include "loader/helper/channel.h"
#include "loader/os/helper_process.h"
#include "loader/steps/start_options.h"

namespace switchyard::guard {

// A driver or layer that this start-up would load.
struct Library {
  Candidate* candidate;
  bool is_layer;
  bool program_ended_here;  // Whether this program's last run ended inside the library.

  // The name for messages: the path of the .icd or .lay file if there is one, or else the library.
  const Text& DisplayName() const {
    return candidate->from_manifest ? candidate->source : candidate->library;
  }
};

// Indices into a list of libraries, in the order of loading.
using LibrarySet = Vector<size_t>;

struct HelperResult {
  enum class Kind : uint8_t {
    kPassed,
    kCrashed,
    kTimedOut,
    // The helper process ended inside a library, in a way that does not count as that library's
    // failure. For example, the process was killed.
    kStopped,
    // The helper process never reached a library, or its answer was damaged, or the loader stopped
    // waiting for it.
    kUnknown,
  };

  bool failed() const { return kind == Kind::kCrashed || kind == Kind::kTimedOut; }

  Kind kind = Kind::kUnknown;
  size_t last_entered = 0;  // The index of the library in which the helper process ended.
  Text ending;              // How the helper process crashed, such as "signal 11".
  size_t platforms = 0;
  size_t gpus = 0;
  size_t devices = 0;
  bool device_query_failed = false;  // If true, there may be more devices than were counted.
};

class HelperRunner {
 public:
  HelperRunner(const Vector<Library>& libraries, const StartOptions& options,
               os::HelperCommand command)
      : libraries_(libraries), options_(options), command_(std::move(command)) {}

  // Starts the libraries in a new helper process. The timeout applies to each step of the start-up.
  // With a timeout of zero, no library times out.
  HelperResult Test(const LibrarySet& library_set, uint32_t timeout_seconds);

 private:
  Text RequestFor(const LibrarySet& library_set) const;
  HelperResult ReadAnswer(std::string_view answer, const LibrarySet& library_set) const;
  void WarnOfSlowLibrary(const HelperResult& progress);

  const Vector<Library>& libraries_;
  const StartOptions& options_;
  const os::HelperCommand command_;
  bool has_warned_of_slow_library_ = false;
};

// Decodes the request, in the helper process. The returned options point into `request`.
StartOptions ReadRequest(std::string_view request, Candidates& candidates);

// Prints one line to stderr, whatever the log level.
void WarnUser(std::string_view sentences);

}  // namespace switchyard::guard

#endif  // SWITCHYARD_LOADER_GUARD_HELPER_RUNNER_H_
