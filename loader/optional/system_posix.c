// Opens candidate libraries and finds their functions with dlopen and dlsym, for the optional
// library on every system but Windows.

// For dladdr.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>

#include "loader/optional/pixel_protocol.h"
#include "loader/optional/system.h"

enum { kOpenMode = RTLD_LAZY | RTLD_LOCAL };

static void* OpenInVendorNamespace(const char* name) {
  void* support = dlopen("libvndksupport.so", kOpenMode);
  if (support == NULL) return NULL;
  const uintptr_t load = (uintptr_t)dlsym(support, "android_load_sphal_library");
  return load != 0 ? ((void* (*)(const char*, int))load)(name, kOpenMode) : NULL;
}

static uintptr_t LookUp(const SwitchyardLibrary* library, const char* name) {
  if (library->pixel_lookup != 0) return SwitchyardCallPixelLookup(library->pixel_lookup, name);
  return (uintptr_t)dlsym(library->handle, name);
}

static bool AreInOneFile(const void* first, const void* second) {
  Dl_info first_file, second_file;
  return dladdr(first, &first_file) != 0 && dladdr(second, &second_file) != 0 &&
         first_file.dli_fbase == second_file.dli_fbase;
}

// Whether `function` is a wrapper of this or another copy of the optional library. An app may
// export this code from a libOpenCL.so of its own. A wrapper that called itself would never return,
// and neither would two copies that had opened each other.
static bool IsWrapper(const SwitchyardLibrary* library, uintptr_t function) {
  if (AreInOneFile((void*)function, kSwitchyardCandidates)) return true;
  const void* other_copy = dlsym(library->handle, "switchyard_optional_available");
  return other_copy != NULL && AreInOneFile((void*)function, other_copy);
}

SwitchyardOutcome SwitchyardOpenLibrary(const SwitchyardCandidate* candidate,
                                        SwitchyardLibrary* library, SwitchyardText* path,
                                        SwitchyardText* reason) {
  // An earlier error must not become this candidate's reason.
  dlerror();
  library->handle = candidate->place == kInVendorNamespace ? OpenInVendorNamespace(candidate->name)
                                                           : dlopen(candidate->name, kOpenMode);
  if (library->handle == NULL) {
    const char* error = dlerror();
    SwitchyardAppend(reason, error != NULL ? error : "cannot be loaded");
    return kRejected;
  }
  library->pixel_lookup = 0;
  if (candidate->access == kPixelProtocol &&
      !SwitchyardEnablePixelLibrary(library->handle, &library->pixel_lookup)) {
    return kStillStarting;
  }

  const uintptr_t function = LookUp(library, "clGetPlatformIDs");
  if (function == 0 || IsWrapper(library, function)) {
    SwitchyardAppend(reason, function == 0 ? SWITCHYARD_HAS_NO_OPENCL : SWITCHYARD_IS_A_WRAPPER);
    // A library that has been enabled may have threads running.
    if (library->pixel_lookup == 0) dlclose(library->handle);
    return kRejected;
  }
  Dl_info file;
  const uintptr_t entry = library->pixel_lookup != 0 ? library->pixel_lookup : function;
  const bool has_path = dladdr((void*)entry, &file) != 0 && file.dli_fname != NULL;
  SwitchyardAppend(path, has_path ? file.dli_fname : candidate->name);
  return kOpened;
}

uintptr_t SwitchyardFindInLibrary(const SwitchyardLibrary* library, const char* name) {
  // dlsym also searches the library's dependencies, which may include the library that contains
  // this code.
  const uintptr_t function = LookUp(library, name);
  return function != 0 && !IsWrapper(library, function) ? function : 0;
}

// Only a Pixel library's call back is a danger. A call from a library's constructor cannot recurse
// for ever, because dlopen runs each constructor only once.
bool SwitchyardIsReentered(void) { return SwitchyardIsInPixelLibrary(); }

unsigned long SwitchyardSaveError(void) { return (unsigned long)errno; }

void SwitchyardRestoreError(unsigned long error) {
  dlerror();
  errno = (int)error;
}

void* SwitchyardAllocate(size_t size) { return malloc(size); }

void SwitchyardFree(void* memory) { free(memory); }
