// Says which loader it got, and has squares.dll square some numbers.

#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_ext.h>

#include <iostream>

#include "squares.h"

namespace {

std::string LoaderName() {
  char name[256] = "unknown";
  if (void* get_info = clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD")) {
    reinterpret_cast<clGetICDLoaderInfoOCLICD_fn>(get_info)(CL_ICDL_NAME, sizeof(name), name,
                                                            nullptr);
  }
  return name;
}

}  // namespace

int main() {
  std::vector<int> numbers = {1, 2, 3, 4};
  std::string worker;
  Square(numbers, worker);
  std::cout << "Loader: " << LoaderName() << "\nWorker: " << worker << "\nSquares:";
  for (const int square : numbers) std::cout << " " << square;
  std::cout << "\n";
}
