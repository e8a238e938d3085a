// One try: a helper starts some drivers and layers, and the loader watches how far it gets.
#ifndef SWITCHYARD_LOADER_GUARD_HELPER_RUNNER_H_
#define SWITCHYARD_LOADER_GUARD_HELPER_RUNNER_H_

#include <cstdint>
#include <string_view>

#include "loader/discovery/discovery.h"
#include "loader/helper/channel.h"
#include "loader/os/helper_process.h"
#include "loader/steps/start_options.h"

namespace switchyard::guard {

// A driver or layer that this start would load.
struct Library {
  Candidate* candidate;
  bool is_layer;
  bool program_ended_here;  // In its last run.

  // What the user knows it by.
  const Text& DisplayName() const {
    return candidate->from_manifest ? candidate->source : candidate->library;
  }
};

// Places in a list of libraries, in the order of loading.
using LibrarySet = Vector<size_t>;

struct HelperResult {
  enum class Kind : uint8_t {
    kPassed,
    kCrashed,
    kTimedOut,
    kStopped,  // The helper ended in a library, in a way that says nothing against that library.
    kUnknown,  // There was no helper, or the loader gave up waiting for it.
  };

  bool failed() const { return kind == Kind::kCrashed || kind == Kind::kTimedOut; }

  Kind kind = Kind::kUnknown;
  size_t last_entered = 0;  // The place of the library that the helper ended in.
  Text ending;              // After a crash, such as "signal 11".
  size_t platforms = 0;
  size_t gpus = 0;
  size_t devices = 0;
  bool device_query_failed = false;  // Then there may be more devices than were counted.
};

class HelperRunner {
 public:
  HelperRunner(const Vector<Library>& libraries, const StartOptions& options,
               os::HelperCommand command)
      : libraries_(libraries), options_(options), command_(std::move(command)) {}

  // The timeout is for each step. With zero, no library times out.
  HelperResult Try(const LibrarySet& library_set, uint32_t timeout_seconds);

 private:
  Text RequestFor(const LibrarySet& library_set) const;
  HelperResult ReadAnswer(std::string_view answer, const LibrarySet& library_set) const;
  void SayWhoIsSlow(const HelperResult& progress);

  const Vector<Library>& libraries_;
  const StartOptions& options_;
  const os::HelperCommand command_;
  bool has_said_who_is_slow_ = false;
};

// The helper's side. The options point into the request.
StartOptions ReadRequest(std::string_view request, Candidates& candidates);

// One of the loader's few lines to stderr.
void TellUser(std::string_view sentences);

}  // namespace switchyard::guard

#endif  // SWITCHYARD_LOADER_GUARD_HELPER_RUNNER_H_
