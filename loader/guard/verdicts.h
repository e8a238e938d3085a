// What the guard has found out, kept as one record for each program.

#ifndef SWITCHYARD_LOADER_GUARD_VERDICTS_H_
#define SWITCHYARD_LOADER_GUARD_VERDICTS_H_

#include <string_view>

#include "loader/base/text.h"
#include "loader/base/vector.h"
#include "loader/base/verdict.h"
#include "loader/records/records.h"

namespace switchyard {

// A driver or layer that took a child down.
struct Hold {
  Text library;
  Text stamp;       // Of its file.
  Verdict verdict;  // Crashed or timed out.
  bool only_with_others;
  Text ending;  // How the child ended, where that is known.

  // Such as "crashes (signal 11)".
  Text Describe() const;
};

struct ProgramVerdict {
  Text program;
  // A digest of all that the verdict depends on. It is empty once cldoctor has seen cause to doubt
  // the verdict, so that the program tries again.
  Text circumstances;
  Vector<Hold> holds;  // With none, it says that what fails in other programs works in this one.

  Text Encode() const;
  static ProgramVerdict Decode(std::string_view fields);
};

// Names a program in the records and the marks.
inline Text KeyOf(std::string_view program) { return DigestOf(program); }

Text StampOf(const Text& library);

class VerdictStore : public RecordStore {
 public:
  VerdictStore();

  // It has no program if there is no such record.
  ProgramVerdict Load(std::string_view key) const;

  bool Save(const ProgramVerdict& verdict) const;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_GUARD_VERDICTS_H_
