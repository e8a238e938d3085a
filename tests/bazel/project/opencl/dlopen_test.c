// Opens the loader by its plain name, and links to none of its functions.

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

typedef int (*GetLoaderInfo)(unsigned, size_t, void*, size_t*);
typedef void* (*GetFunction)(const char*);

int main(void) {
  void* loader = dlopen("libOpenCL.so", RTLD_NOW);
  if (loader == NULL) return 1;
  if (dlopen("libOpenCL.so.1", RTLD_NOW) != loader) return 2;
  const GetFunction get_function = (GetFunction)dlsym(loader, "clGetExtensionFunctionAddress");
  const GetLoaderInfo get_info = (GetLoaderInfo)get_function("clGetICDLoaderInfoOCLICD");
  const unsigned loader_name = 3;
  char name[64] = "";
  get_info(loader_name, sizeof(name), name, NULL);
  return strcmp(name, "Switchyard") == 0 ? 0 : 3;
}
