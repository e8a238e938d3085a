// Formats a diagnosis and its problems as text for people, or as JSON for scripts.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_REPORT_REPORT_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_REPORT_REPORT_H_

#include "tools/cldoctor/advice/advice.h"
#include "tools/cldoctor/system/terminal.h"

namespace switchyard::doctor {

struct Headline {
  std::string text;
  Style style;
};

// Returns a one-line summary for the user's program, if one was run, and then one for the machine.
std::vector<Headline> Headlines(const Diagnosis& diagnosis, size_t expected_devices);

// These return text for people. The report has the summary, then the fixes, and then the evidence.
std::string TextReport(const Diagnosis& diagnosis, const std::vector<Problem>& problems,
                       size_t expected_devices, const Screen& screen);
std::string TextDeviceList(const Diagnosis& diagnosis, const Screen& screen);

// These return JSON for scripts. The fields are a public interface.
std::string JsonReport(const Diagnosis& diagnosis, const std::vector<Problem>& problems);
std::string JsonDeviceList(const Diagnosis& diagnosis);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_REPORT_REPORT_H_
