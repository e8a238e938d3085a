// Describes the failures to load a library that have the same wording on every system. The caller
// may append the system's own message.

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

// The caller appends to `failure.detail` how the architecture differs.
inline void SetWrongArchitecture(Outcome& failure) {
  failure.cause = Cause::kWrongArchitecture;
  failure.detail.Append("wrong architecture: ");
}

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_LOAD_FAILURE_H_
