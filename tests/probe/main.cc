// probe STEP[=ARGUMENT]...: an application that does what its arguments say and prints what it saw.

#include <cstring>

#include "tests/probe/loader.h"

namespace switchyard::probe {
namespace {

void Take(char* step) {
  // A copy of the probe can play the part of an interpreter, whose first argument is a script.
  if (std::strstr(step, ".py") != nullptr) return;
  char* argument = step + std::strcspn(step, "=");
  if (*argument != '\0') *argument++ = '\0';
  for (const std::span<const Step> steps :
       {CallSteps(), DeviceSteps(), HandleSteps(), HazardSteps(), HostSteps(), LifeSteps()}) {
    for (const Step& known : steps) {
      if (std::strcmp(known.name, step) == 0) return known.run(argument);
    }
  }
  Stop("no such step", step);
}

}  // namespace
}  // namespace switchyard::probe

int main(int argc, char** argv) {
  for (int index = 1; index < argc; ++index) switchyard::probe::Take(argv[index]);
  return 0;
}
