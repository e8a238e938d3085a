// The parts of an opencl_test's set-up that differ by operating system.

#ifndef SWITCHYARD_TESTING_PROCESS_H_
#define SWITCHYARD_TESTING_PROCESS_H_

#include <string>

namespace switchyard::testing {

// The character between the paths of a list.
extern const char kListSeparator;

std::string ProgramPath();

// An empty value removes the variable. Under Wine, the Linux side of the process sees no change.
void SetVariable(const char* name, const std::string& value);

// Loads the ICD loader that is beside the test, so that any library in the process that opens
// OpenCL by name gets that loader.
void ClaimLoaderName();

}  // namespace switchyard::testing

#endif  // SWITCHYARD_TESTING_PROCESS_H_
