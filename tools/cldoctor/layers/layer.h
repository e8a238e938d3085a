// The two layers that cldoctor runs programs under.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_LAYER_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_LAYER_H_

#include "tools/check/events/check_events.h"
#include "tools/cldoctor/system/files.h"

namespace switchyard::doctor {

struct OwnLayer {
  const char* command;     // Also the verb for what it does.
  const char* participle;  // Such as "traced".
  const char* file;
  const char* folder_variable;
  const char* effect_when_alone;  // What a program does that has the layer and no cldoctor.

  std::string Path() const { return FindOwnLayer(file, command); }
};

inline constexpr OwnLayer kTraceLayer = {"trace", "traced", kConventions.trace_layer_file,
                                         trace::kFolderVariable,
                                         "writes a trace too, in its working folder"};
inline constexpr OwnLayer kCheckLayer = {"check", "checked", kConventions.check_layer_file,
                                         check::kFolderVariable, "is checked too"};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_LAYERS_LAYER_H_
