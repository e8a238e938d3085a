// Prints what the OpenCL 3.1 call returns for a NULL queue.

#include <stddef.h>
#include <stdio.h>

int clGetKernelSuggestedLocalWorkSize(void* queue, void* kernel, unsigned dimensions,
                                      const size_t* offset, const size_t* global_size,
                                      size_t* local_size);

int main(void) {
  printf("%d", clGetKernelSuggestedLocalWorkSize(NULL, NULL, 0, NULL, NULL, NULL));
  return 0;
}
