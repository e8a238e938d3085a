#ifndef SWITCHYARD_TOOLS_CLDOCTOR_REPORT_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_REPORT_H_

#include "tools/cldoctor/diagnosis.h"

namespace switchyard::doctor {

// For people: the answer, the fixes, and then the evidence.
Text TextReport(const Diagnosis& diagnosis, bool colour);

// For scripts. Its fields are public interface.
Text JsonReport(const Diagnosis& diagnosis);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_REPORT_H_
