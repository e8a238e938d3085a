#ifndef SWITCHYARD_TOOLS_CLDOCTOR_COMPLAIN_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_COMPLAIN_H_

#include "loader/base/strings.h"
#include "tools/support/program.h"

namespace switchyard::doctor {

// One line to stderr. The pattern is as for Format, and control characters are escaped.
inline void Complain(const char* pattern, std::initializer_list<Piece> pieces = {}) {
  Text line("cldoctor: ");
  AppendPrintable(Format(pattern, pieces), line);
  line.Append("\n");
  Output::Error().Write(line);
}

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_COMPLAIN_H_
