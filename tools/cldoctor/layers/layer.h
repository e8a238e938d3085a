// Describes the two layers under which cldoctor runs programs: the trace layer and the check layer.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_LAYER_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_LAYER_H_

#include "tools/check/events/check_events.h"
#include "tools/cldoctor/system/files.h"

namespace switchyard::doctor {

struct OwnLayer {
  const char* command;     // "trace" or "check". Messages also use it as a verb.
  const char* participle;  // Such as "traced".
  const char* file;
  const char* folder_variable;
  // What happens to a program that has the layer and is not run by cldoctor.
  const char* effect_without_doctor;

  std::string Path() const { return FindOwnLayer(file, command); }
};

inline constexpr OwnLayer kTraceLayer = {"trace", "traced", kConventions.trace_layer_file,
                                         trace::kFolderVariable,
                                         "writes a trace too, in its working folder"};
inline constexpr OwnLayer kCheckLayer = {"check", "checked", kConventions.check_layer_file,
                                         check::kFolderVariable, "is checked too"};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_LAYER_H_
