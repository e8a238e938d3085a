// caller full|empty|none: links to the loader, and calls every function on the one mock driver.

#include <cstring>

#include "loader/abi/slots.h"
#include "tests/caller/checker.h"
#include "tests/mocks/system.h"
#include "tests/windows/stand_ins/host.h"

int main(int /*argc*/, char** argv) {
  using namespace switchyard;
  using Driver = caller::Checker::Driver;
  const char* path = mock::GetVariable("PROBE_LIBRARY");
  void* loader = mock::Open(path);
  stand_in::PrepareHost(loader);
  // A lookup gives an address inside the library that the program is really bound to.
  const char* bound = mock::FileOf(clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD"));
  if (std::strcmp(bound, mock::GetVariable("PROBE_LIBRARY")) != 0) {
    mock::Say("got another library: %s", bound);
    return 3;
  }
  Driver driver = std::strcmp(argv[1], "full") == 0 ? Driver::kFull : Driver::kEmptySlots;
  if (std::strcmp(argv[1], "none") == 0) driver = Driver::kNone;
  cl_platform_id platform = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  mock::MockObject* object = nullptr;
  clGetPlatformInfo(platform, mock::kOwnHandleQuery, sizeof(void*), static_cast<void*>(&object),
                    nullptr);

  caller::Checker checker(driver, platform, object);
  if (checker.Expect((object == nullptr) == (driver == Driver::kNone), "the driver",
                     "is not as told")) {
    caller::CheckEveryFunction(checker);
    caller::CheckSpecialCases(checker, driver, object);
  }
  // Look each export up by name with no hint, which works on Windows only if the name table is
  // sorted.
  unsigned exported = 0;
  const char* name = kSlotNames;
  for (unsigned slot = 0; slot < kSlotCount; ++slot, name = NextSlotName(name))
    exported += mock::Address(loader, name) != nullptr;
  mock::Say("%u functions, %u exported, %u failures", checker.functions(), exported,
            checker.failures());
  return 0;
}
