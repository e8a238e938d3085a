// A stand-in is the handle that a program has for a recorded platform, for the life of the process.
// It is an ICD 1 object with a table of ours, so the bottom table routes to it as to any platform.

#ifndef SWITCHYARD_LOADER_ON_DEMAND_STAND_INS_H_
#define SWITCHYARD_LOADER_ON_DEMAND_STAND_INS_H_

#include <cstdint>
#include <string_view>

#include "loader/driver/driver_set.h"
#include "loader/on_demand/facts.h"

namespace switchyard::on_demand {

// What these point to must last.
struct RecordedPlatform {
  std::string_view library;
  uint32_t place_in_driver;
  std::string_view facts;
};

// Start-up calls these. The file at `record_path` goes if a driver contradicts it.
void PrepareStandIns(const OwnEntryPoints& own, const char* record_path);
DispatchTable& StandInTable();
cl_platform_id AddStandIn(const RecordedPlatform& recorded);

// Of any other handle nothing is known.
Facts FactsOf(cl_platform_id handle);

// Starts its driver if need be. Null if that contradicts its record, or is starting on this thread.
// Any other handle is its own answer.
cl_platform_id RealPlatform(cl_platform_id handle);

// The other way. It starts nothing.
cl_platform_id StandInFor(cl_platform_id real);

// By the export of a stand-in's driver, which this starts. Null for any other handle.
void* AskDriversExport(cl_platform_id handle, const char* name);

// Of the drivers that were started.
void CloseUnloadable();

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_STAND_INS_H_
