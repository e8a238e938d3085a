// Computes a fingerprint of the environment variables that the platform cache depends on.

#ifndef SWITCHYARD_LOADER_ON_DEMAND_ENVIRONMENT_H_
#define SWITCHYARD_LOADER_ON_DEMAND_ENVIRONMENT_H_

#include "loader/base/text.h"

namespace switchyard::on_demand {

// Appends one digest of all the variables that a driver might read. Their order does not matter.
void AppendEnvironmentFingerprint(Text& fingerprint);

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_ENVIRONMENT_H_
