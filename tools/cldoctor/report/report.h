// What cldoctor prints about a diagnosis.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_REPORT_REPORT_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_REPORT_REPORT_H_

#include "tools/cldoctor/advice/advice.h"
#include "tools/cldoctor/system/terminal.h"

namespace switchyard::doctor {

struct Headline {
  std::string text;
  Style style;
};

// The answer for the program, if there is one, and then the answer for the machine.
std::vector<Headline> Headlines(const Diagnosis& diagnosis, size_t expected_devices);

// For people: the answer, the fixes, and then the evidence.
std::string TextReport(const Diagnosis& diagnosis, const std::vector<Problem>& problems,
                       size_t expected_devices, const Screen& screen);
std::string TextDeviceList(const Diagnosis& diagnosis, const Screen& screen);

// For scripts. Their fields are public interface.
std::string JsonReport(const Diagnosis& diagnosis, const std::vector<Problem>& problems);
std::string JsonDeviceList(const Diagnosis& diagnosis);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_REPORT_REPORT_H_
