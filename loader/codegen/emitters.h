// Each function here returns the content of one generated file.

#ifndef SWITCHYARD_LOADER_CODEGEN_EMITTERS_H_
#define SWITCHYARD_LOADER_CODEGEN_EMITTERS_H_

#include <string>

#include "loader/codegen/model.h"

namespace switchyard::codegen {

// emit_table.cc: the types and data that all code shares.
std::string EmitDispatchTable(const Registry& registry);
std::string EmitSlotData(const Registry& registry);

// emit_routing.cc: the loader's call path.
std::string EmitCustomRoutes(const Registry& registry);
std::string EmitBottom(const Registry& registry);
std::string EmitEntryPoints(const Registry& registry);

// emit_stand_ins.cc: the wrappers that pass calls on a cached platform to its driver.
std::string EmitStandInWrappers(const Registry& registry);

// emit_fake_driver.cc: the entry points of //testing/fake_driver.
std::string EmitFakeFunctions(const Registry& registry);

// emit_exports.cc: linker input.
std::string EmitVersionScript(const Registry& registry);
std::string EmitPlainDef(const Registry& registry);
std::string EmitDecoratedDef(const Registry& registry);

// emit_version_resource.cc: the DLL's version, for Microsoft's linker and for an assembler.
std::string EmitVersionResourceFile(const Registry& registry, int revision);
std::string EmitVersionResourceAssembly(const Registry& registry, int revision);

// emit_optional.cc: the OpenCL functions of //loader/optional, in C.
std::string EmitOptionalWrappers(const Registry& registry);

// emit_wrappers.cc: test code for each OpenCL function, built on hand-written templates.
std::string EmitMockFunctions(const Registry& registry);
std::string EmitCaller(const Registry& registry);

// emit_layers.cc: the entry points of the trace and check layers, and what each parameter is for.
std::string EmitLayerWrappers(const Registry& registry);
std::string EmitFunctionDescriptions(const Registry& registry);

}  // namespace switchyard::codegen

#endif  // SWITCHYARD_LOADER_CODEGEN_EMITTERS_H_
