// Opens candidate DLLs and finds their functions, for the optional library on Windows.
//
// Windows' usual search for a DLL includes the working folder, where anyone could plant an
// OpenCL.dll for a machine that has none. This file never searches the working folder.

#include <windows.h>

#include "loader/optional/system.h"

extern IMAGE_DOS_HEADER __ImageBase;  // NOLINT

// In UTF-16 units, each of which takes up to three bytes as UTF-8.
enum { kLongestPath = 32768 };

typedef struct {
  wchar_t wide[kLongestPath + MAX_PATH];
  char narrow[3 * kLongestPath];
} PathBuffers;

static void AppendLoadError(SwitchyardText* reason, DWORD error) {
  char digits[sizeof("4294967295")];
  char* first = digits + sizeof(digits) - 1;
  *first = '\0';
  DWORD rest = error;
  do {
    *--first = (char)('0' + rest % 10);
    rest /= 10;
  } while (rest != 0);
  SwitchyardAppend(reason, "error ");
  SwitchyardAppend(reason, first);
  if (error == ERROR_MOD_NOT_FOUND) SwitchyardAppend(reason, ", it or a DLL it needs is missing");
  if (error == ERROR_BAD_EXE_FORMAT) SwitchyardAppend(reason, ", not a DLL for this processor");
}

// Each of the next two functions writes a folder to `path` and returns its length, or returns 0 if
// the folder is not known.
static DWORD ProgramFolder(wchar_t* path) {
  DWORD length = GetModuleFileNameW(NULL, path, kLongestPath);
  while (length != 0 && path[length] != L'\\') --length;
  return length;
}

static DWORD SystemFolder(wchar_t* path) { return GetSystemDirectoryW(path, kLongestPath); }

static HMODULE Load(const SwitchyardCandidate* candidate, wchar_t* path, SwitchyardText* reason) {
  DWORD length = 0;
  if (candidate->place != kAsNamed) {
    length = candidate->place == kBesideProgram ? ProgramFolder(path) : SystemFolder(path);
    if (length == 0) {
      SwitchyardAppend(reason, "that folder is not known");
      return NULL;
    }
    path[length++] = L'\\';
  }
  MultiByteToWideChar(CP_UTF8, 0, candidate->name, -1, path + length, MAX_PATH - 1);
  HMODULE module = LoadLibraryExW(path, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  if (module == NULL) AppendLoadError(reason, GetLastError());
  return module;
}

// A plug-in may also be named OpenCL.dll. Such a plug-in may even contain this code and export its
// wrappers.
static HMODULE KeepIfLoader(HMODULE module, SwitchyardText* reason) {
  const bool holds_this_code = module == (HMODULE)&__ImageBase;
  if (!holds_this_code && GetProcAddress(module, "clGetPlatformIDs") != NULL) return module;
  SwitchyardAppend(reason, holds_this_code ? SWITCHYARD_IS_A_WRAPPER : SWITCHYARD_HAS_NO_OPENCL);
  FreeLibrary(module);
  return NULL;
}

static bool FindPath(HMODULE module, PathBuffers* buffers) {
  return GetModuleFileNameW(module, buffers->wide, kLongestPath) != 0 &&
         WideCharToMultiByte(CP_UTF8, 0, buffers->wide, -1, buffers->narrow,
                             (int)sizeof(buffers->narrow), NULL, NULL) != 0;
}

SwitchyardOutcome SwitchyardOpenLibrary(const SwitchyardCandidate* candidate,
                                        SwitchyardLibrary* library, SwitchyardText* path,
                                        SwitchyardText* reason) {
  PathBuffers* buffers = SwitchyardAllocate(sizeof(*buffers));
  if (buffers == NULL) {
    SwitchyardAppend(reason, "out of memory");
    return kRejected;
  }
  HMODULE module = Load(candidate, buffers->wide, reason);
  if (module != NULL) module = KeepIfLoader(module, reason);
  if (module != NULL) {
    SwitchyardAppend(path, FindPath(module, buffers) ? buffers->narrow : candidate->name);
  }
  SwitchyardFree(buffers);
  library->handle = module;
  library->pixel_lookup = 0;
  return module != NULL ? kOpened : kRejected;
}

uintptr_t SwitchyardFindInLibrary(const SwitchyardLibrary* library, const char* name) {
  return (uintptr_t)GetProcAddress((HMODULE)library->handle, name);
}

// The only code of a DLL that runs during a search is its DllMain, and loading the DLL again does
// not run DllMain again.
bool SwitchyardIsReentered(void) { return false; }

unsigned long SwitchyardSaveError(void) { return GetLastError(); }

void SwitchyardRestoreError(unsigned long error) { SetLastError(error); }

void* SwitchyardAllocate(size_t size) { return LocalAlloc(LMEM_ZEROINIT, size); }

void SwitchyardFree(void* memory) { LocalFree(memory); }
