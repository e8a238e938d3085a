// Tests drivers and layers in the probe (cldoctor-probe). The probe is a separate process, so a
// library that crashes or hangs gives a result to report and does not harm cldoctor.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_PROBER_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_PROBER_H_

#include "tools/cldoctor/diagnosis/facts.h"
#include "tools/cldoctor/system/files.h"

namespace switchyard::doctor {

// The input of one test run: the libraries for Switchyard to load, and changes to the environment.
struct Attempt {
  Selection drivers;
  Selection layers;
  VariableChanges variables;
};

// How long one test run may go without an answer.
struct Timeout {
  unsigned seconds;
  bool is_stated;  // True if the user set the timeout, so that a slower driver counts as broken.
};

// Every function throws OwnFailure if a probe cannot run at all.
class Prober {
 public:
  // If `timeout_seconds` is empty, the timeout is the guard's timeout from the settings or, if that
  // is not set, a default.
  explicit Prober(std::optional<unsigned> timeout_seconds);

  const Timeout& timeout() const { return timeout_; }

  bool has_timeout_option() const { return asked_timeout_.has_value(); }

  // The loader that the system gives a program.
  const LoaderIdentity& system_loader() const { return system_loader_; }

  // The path of the Switchyard library that test runs use.
  const std::string& own_loader() const { return own_loader_; }

  // Passes these settings, except OCL_ICD_DEVICES, to later test runs as environment variables. The
  // probe then reads no settings file itself.
  void UseSettings(const Settings& settings);

  // Returns the path, name and version of a loader. An empty `loader` means the system's loader.
  LoaderIdentity Identify(const std::string& loader) const;

  Observation Try(const Attempt& attempt) const;

  // Runs a kernel on each device in `seen`, and stores the results there. `seen` must be the result
  // of Try for the same attempt.
  void CheckKernels(const Attempt& attempt, Observation& seen) const;

  // Tests any loader by letting it search for drivers itself, as it does in a program.
  // `expected_milliseconds` is how long the drivers are known to take to start.
  Observation TryAsProgram(const LoaderIdentity& loader, int64_t expected_milliseconds) const;

 private:
  struct Answer;

  Answer Run(std::string_view what, const Text& request, const VariableChanges& variables,
             int64_t expected_milliseconds) const;
  Answer RunAttempt(std::string_view what, const Attempt& attempt, Text request) const;

  std::optional<unsigned> asked_timeout_;
  Timeout timeout_;
  VariableChanges probe_settings_;
  // The settings from a program's section. The probe has another name, so no such section matches.
  VariableChanges section_settings_;
  std::string program_;
  LoaderIdentity system_loader_;
  std::string own_loader_;
};

// Returns a name such as "CL_OUT_OF_RESOURCES", or text such as "error -9999" for a vendor's code.
std::string NameOfError(int code);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_PROBER_H_
