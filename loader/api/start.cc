#include "loader/api/start.h"

#include "loader/api/bottom.h"

namespace switchyard {
namespace {

Api OwnApi() { return {&routes, &::clGetExtensionFunctionAddress}; }

}  // namespace

void EnsureStarted() { StartOnce(OwnApi()); }

void StartLoader(const Settings& settings, Search& drivers, Search& layers) {
  StartWith(OwnApi(), settings, drivers, layers);
}

}  // namespace switchyard
