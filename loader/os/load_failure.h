// The load failures that every system words alike. The system's own message may follow.

#ifndef SWITCHYARD_LOADER_OS_LOAD_FAILURE_H_
#define SWITCHYARD_LOADER_OS_LOAD_FAILURE_H_

#include <string_view>

#include "loader/base/load_status.h"

namespace switchyard::os {

inline void SetMissingDependency(std::string_view name, Outcome& failure) {
  failure.cause = Cause::kMissingDependency;
  failure.subject.Append(name);
  failure.detail.AppendFormat("missing dependency {}: ", {name});
}

// The caller appends how it is wrong.
inline void SetWrongArchitecture(Outcome& failure) {
  failure.cause = Cause::kWrongArchitecture;
  failure.detail.Append("wrong architecture: ");
}

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_LOAD_FAILURE_H_
