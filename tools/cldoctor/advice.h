// Turns a diagnosis into problems, each with its fix.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_H_

#include "tools/cldoctor/diagnosis.h"

namespace switchyard::doctor {

struct Problem {
  Text summary;
  Text fix;
  // If setting a variable is the fix, these say which and to what.
  const char* variable = nullptr;
  Text value;

  // The line that sets it, for sh or for PowerShell.
  Text Command() const;
};

// The most serious first.
Vector<Problem> FindProblems(const Diagnosis& diagnosis);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_H_
