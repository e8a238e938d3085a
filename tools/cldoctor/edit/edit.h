// Declares cldoctor's commands that change a settings file. Each prints what it did, and returns
// the exit status. Each throws Refusal for a wrong name or value, and EditFailure if the file
// cannot be changed.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_EDIT_EDIT_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_EDIT_EDIT_H_

#include "tools/cldoctor/advice/commands.h"
#include "tools/cldoctor/diagnosis/prober.h"
#include "tools/cldoctor/system/edit_file.h"

namespace switchyard::doctor {

class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// filter_commands.cc
int Fix(Prober& prober, const Scope& scope, const Strings& none);
int Disable(Prober& prober, const Scope& scope, const Strings& names);
int Enable(Prober& prober, const Scope& scope, const Strings& names);

// value_commands.cc
int Set(Prober& prober, const Scope& scope, const Strings& assignments);
int Unset(Prober& prober, const Scope& scope, const Strings& names);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_EDIT_EDIT_H_
