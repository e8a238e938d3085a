// Implements the functions of <switchyard/optional.h>, which tell a program the result of the
// search for OpenCL.

#include "loader/optional/include/switchyard/optional.h"
#include "loader/optional/search.h"

int switchyard_optional_available(void) {
  const SwitchyardSearch* search = SwitchyardSearchOnce();
  return search != NULL && search->found;
}

const char* switchyard_optional_library(void) {
  const SwitchyardSearch* search = SwitchyardSearchOnce();
  return search != NULL && search->found ? search->path : NULL;
}

const char* switchyard_optional_report(void) {
  const SwitchyardSearch* search = SwitchyardSearchOnce();
  return search != NULL ? search->report : "OpenCL: the search has not ended\n";
}

switchyard_optional_function_pointer switchyard_optional_function(const char* name) {
  uintptr_t address = 0;
  if (name != NULL) SwitchyardFindFunction(name, &address);
  return (switchyard_optional_function_pointer)address;
}
