// Declares the list of libraries in which the optional library looks for the system's OpenCL.

#ifndef SWITCHYARD_LOADER_OPTIONAL_CANDIDATES_H_
#define SWITCHYARD_LOADER_OPTIONAL_CANDIDATES_H_

#include "loader/base/compiler.h"

typedef enum {
  kAsNamed,            // The system's dynamic linker gets the name or path as it is.
  kBesideProgram,      // In the program's folder. Windows only.
  kInSystemFolder,     // In the system folder. Windows only.
  kInVendorNamespace,  // Android's linker namespace for the libraries of the device's maker.
} SwitchyardPlace;

typedef enum {
  kExports,        // The library exports the OpenCL functions.
  kPixelProtocol,  // See pixel_protocol.h.
} SwitchyardAccess;

typedef struct {
  const char* name;
  SwitchyardPlace place;
  SwitchyardAccess access;
} SwitchyardCandidate;

enum { kMostCandidates = 20 };

SWITCHYARD_BEGIN_HIDDEN

// The candidates, in the order of the search. The last entry has a null name.
extern const SwitchyardCandidate kSwitchyardCandidates[];

SWITCHYARD_END_HIDDEN

#endif  // SWITCHYARD_LOADER_OPTIONAL_CANDIDATES_H_
