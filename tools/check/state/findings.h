// Defines a finding, which is a mistake that a rule has found in a call, and the functions that
// report findings to cldoctor or on stderr.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_FINDINGS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_FINDINGS_H_

#include "tools/check/events/check_events.h"
#include "tools/check/state/checked_call.h"

namespace switchyard::check {

// The notes of a finding. Each points to a related call, such as the one that created an object.
class Notes {
 public:
  // Does nothing if `call_site` is null, or if there are kMostNotes notes already.
  void Add(const Stack* call_site, std::string_view text);

  bool empty() const { return notes_.empty(); }

  // `encoded` then points into this object, and must not outlive it.
  void CopyTo(EncodedNotes& encoded) const;

  struct Note {
    const Stack* call_site;
    Text text;
  };
  const Note* begin() const { return notes_.begin(); }
  const Note* end() const { return notes_.end(); }

 private:
  Vector<Note> notes_;
};

struct Finding {
  Rule rule = Rule::kNone;
  cl_int error = CL_SUCCESS;  // The specification's error code for this mistake.
  Text message;
  Notes notes;
  Text log;
  bool is_consequence = false;

  explicit operator bool() const { return rule != Rule::kNone; }

  // Marks the finding as a consequence of the earlier failure `what` at `call_site`, and adds a
  // note that says so. Does nothing if `call_site` is null.
  void FollowsFrom(const Stack* call_site, std::string_view what);
};

// The call that a finding is about.
struct ReportedCall {
  uint32_t slot;  // The function's index in the dispatch table.
  const Stack* call_site;
  Text subject;  // As in FindingEvent.
  cl_int returned = CL_SUCCESS;
};

ReportedCall ReportedCallOf(const CheckedCall& call);

// Sends the finding to cldoctor, or prints it on stderr. An empty or ignored finding is dropped,
// and a repeat is only counted. With OCL_CHECK_ABORT, a new error then aborts the process. The
// caller must not hold objects_lock.
void Report(const ReportedCall& reported_call, const Finding& finding);

inline void Report(const CheckedCall& call, const Finding& finding) {
  if (finding) Report(ReportedCallOf(call), finding);
}

bool IsAborting();

// Counts a launch that has a buffer that --bounds cannot guard.
void CountUnguardedLaunch();

// Sends cldoctor the counts that have not been sent yet. Call this as the process exits.
void ReportExit();

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_FINDINGS_H_
