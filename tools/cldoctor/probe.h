// Loading drivers and layers in a child process, where a crash or hang is only an answer.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_PROBE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_PROBE_H_

#include <cstdint>

#include "loader/discovery/discovery.h"
#include "tools/support/program.h"

namespace switchyard::doctor {

struct DeviceReport {
  Text name;
  Text type;
  bool available = false;
};

struct PlatformReport {
  Text name;
  Text version;
  Vector<DeviceReport> devices;
};

// The loader that the system gives a program.
struct SystemLoader {
  Text path;  // Empty if there is none.
  Text name;
  Text version;

  bool IsOurs() const { return name.view() == "Switchyard"; }
};

using Selection = Vector<Candidate*>;

struct ProbeResult {
  Outcome survival;          // Ok, crashed or timed out.
  Vector<Outcome> outcomes;  // If it survived: the drivers', then the layers'.
  Vector<PlatformReport> platforms;
};

ProbeResult Probe(const Selection& drivers, const Selection& layers, unsigned timeout_seconds);

SystemLoader ProbeSystemLoader(unsigned timeout_seconds);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_PROBE_H_
