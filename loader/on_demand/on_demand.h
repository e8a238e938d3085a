// OCL_ICD_START=on-demand: platforms come from a record, and a driver starts when it is first used.
// docs/on-demand.md describes it.

#ifndef SWITCHYARD_LOADER_ON_DEMAND_ON_DEMAND_H_
#define SWITCHYARD_LOADER_ON_DEMAND_ON_DEMAND_H_

#include "loader/choice/numbered_device.h"
#include "loader/discovery/discovery.h"
#include "loader/driver/driver_set.h"
#include "loader/on_demand/record.h"

namespace switchyard::on_demand {

// After an eager start. `ranked` is the choice of devices, if there is one.
void RecordPlatforms(const Record& record, DriverSet& drivers, const Search& candidates,
                     const Vector<NumberedDevice>& ranked, bool skip_extension_query);

// Gives `drivers` a stand-in for each platform of the record, and `ranked` any choice of devices.
// It makes `bottom` give out stand-ins in place of the drivers' platforms. False with no record.
bool UseRecord(const Record& record, const OwnEntryPoints& own, DriverSet& drivers,
               Vector<NumberedDevice>& ranked, DispatchTable& bottom);

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_ON_DEMAND_H_
