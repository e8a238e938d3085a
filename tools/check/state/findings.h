// What a rule has found, and its way to the user.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_FINDINGS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_FINDINGS_H_

#include "tools/check/events/check_events.h"
#include "tools/check/state/checked_call.h"

namespace switchyard::check {

// Other places in the program that have to do with a call.
class Notes {
 public:
  // It does nothing for a null place, or past kMostNotes.
  void Add(const Stack* place, std::string_view text);

  bool empty() const { return notes_.empty(); }

  // It points into these notes.
  void CopyTo(EncodedNotes& records) const;

  struct Note {
    const Stack* place;
    Text text;
  };
  const Note* begin() const { return notes_.begin(); }
  const Note* end() const { return notes_.end(); }

 private:
  Vector<Note> notes_;
};

struct Finding {
  Rule rule = Rule::kNone;
  cl_int error = CL_SUCCESS;  // The specification's, for this fault.
  Text message;
  Notes notes;
  Text log;
  bool is_consequence = false;

  explicit operator bool() const { return rule != Rule::kNone; }

  // Says that it only follows from what happened at `place`, unless that is null.
  void FollowsFrom(const Stack* place, std::string_view what);
};

// The call that a finding is about.
struct Culprit {
  uint32_t slot;
  const Stack* place;
  Text subject;  // As in FindingEvent.
  cl_int returned = CL_SUCCESS;
};

Culprit CulpritOf(const CheckedCall& call);

// Tells cldoctor or stderr, unless the finding is empty, ignored or a repeat. With OCL_CHECK_ABORT
// it then ends the process. objects_lock must not be held.
void Report(const Culprit& culprit, const Finding& finding);

inline void Report(const CheckedCall& call, const Finding& finding) {
  if (finding) Report(CulpritOf(call), finding);
}

bool IsAborting();

// A launch has a buffer that --bounds cannot guard.
void CountUnguardedLaunch();

// Tells the counts that have not been told yet, as the process exits.
void ReportExit();

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_FINDINGS_H_
