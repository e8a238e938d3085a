#ifndef SWITCHYARD_LOADER_ON_DEMAND_INTERVIEW_H_
#define SWITCHYARD_LOADER_ON_DEMAND_INTERVIEW_H_

#include "loader/driver/driver_set.h"
#include "loader/on_demand/facts.h"

namespace switchyard::on_demand {

// Asks the platform at `index` all that a record holds, and gives the encoded facts.
Text Interview(DriverSet& drivers, size_t index, Questions questions);

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_INTERVIEW_H_
