// Loads drivers and layers in a helper process, where a crash or hang is only an answer.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_PROBER_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_PROBER_H_

#include "tools/cldoctor/diagnosis/facts.h"
#include "tools/cldoctor/system/files.h"

namespace switchyard::doctor {

// What to load through Switchyard, and how.
struct Attempt {
  Selection drivers;
  Selection layers;
  VariableChanges variables;
};

// How long one try may take.
struct Timeout {
  unsigned seconds;
  bool is_stated;  // The user has said that a driver which takes longer is broken.
};

// Every function throws OwnFailure if a probe cannot run at all.
class Prober {
 public:
  // With no timeout, it takes the guard's from the settings, or else its own default.
  explicit Prober(std::optional<unsigned> timeout_seconds);

  const Timeout& timeout() const { return timeout_; }

  bool has_timeout_option() const { return asked_timeout_.has_value(); }

  // The loader that the system gives a program.
  const LoaderIdentity& system_loader() const { return system_loader_; }

  // The Switchyard that attempts go through.
  const std::string& own_loader() const { return own_loader_; }

  // From now on a try has these settings, less the choice of devices, and reads no file itself.
  void UseSettings(const Settings& settings);

  LoaderIdentity Identify(const std::string& loader) const;

  Observation Try(const Attempt& attempt) const;

  // Fills in the kernel check of each device in `seen`, which the same attempt gave.
  void CheckKernels(const Attempt& attempt, Observation& seen) const;

  // Lets any loader search for itself, as it does in a program. `expected_milliseconds` is how
  // long its drivers are known to need.
  Observation TryAsProgram(const LoaderIdentity& loader, int64_t expected_milliseconds) const;

 private:
  struct Answer;

  Answer Run(std::string_view what, const Text& request, const VariableChanges& variables,
             int64_t expected_milliseconds) const;
  Answer RunAttempt(std::string_view what, const Attempt& attempt, Text request) const;

  std::optional<unsigned> asked_timeout_;
  Timeout timeout_;
  VariableChanges probe_settings_;
  VariableChanges section_settings_;  // What the probe would miss, having another name.
  std::string program_;
  LoaderIdentity system_loader_;
  std::string own_loader_;
};

// Such as "CL_OUT_OF_RESOURCES", or "error -9999" for a vendor's own.
std::string NameOfError(int code);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_PROBER_H_
