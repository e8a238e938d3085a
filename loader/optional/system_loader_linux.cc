#include <dlfcn.h>

#include "loader/optional/system_loader.h"

namespace switchyard::optional {

void* OpenSystemLoader() { return dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_LOCAL); }

void* FindInSystemLoader(void* loader, const char* name) { return dlsym(loader, name); }

}  // namespace switchyard::optional
