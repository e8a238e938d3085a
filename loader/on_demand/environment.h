// Which environment variables the platform cache depends on.
#ifndef SWITCHYARD_LOADER_ON_DEMAND_ENVIRONMENT_H_
#define SWITCHYARD_LOADER_ON_DEMAND_ENVIRONMENT_H_

#include "loader/base/text.h"

namespace switchyard::on_demand {

// Appends a digest of each variable that a driver might read, whatever their order.
void AppendEnvironmentFingerprint(Text& stamp);

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_ENVIRONMENT_H_
