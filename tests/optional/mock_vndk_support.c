// Android's libvndksupport.so. The vendor's namespace is the folder root/sphal.

#include <dlfcn.h>
#include <stdio.h>

void* android_load_sphal_library(const char* name, int mode) {
  char path[1024];
  snprintf(path, sizeof(path), "root/sphal/%s", name);
  void* library = dlopen(path, mode);
  // The real library consumes the error, to write it to its log.
  if (library == NULL) dlerror();
  return library;
}
