#ifndef SWITCHYARD_LOADER_OPTIONAL_SYSTEM_LOADER_H_
#define SWITCHYARD_LOADER_OPTIONAL_SYSTEM_LOADER_H_

namespace switchyard::optional {

// Null if none is installed. It is never closed.
void* OpenSystemLoader();

void* FindInSystemLoader(void* loader, const char* name);

}  // namespace switchyard::optional

#endif  // SWITCHYARD_LOADER_OPTIONAL_SYSTEM_LOADER_H_
