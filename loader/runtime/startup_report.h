// The account of start-up that `cldoctor -- PROGRAM` asks of each loader in that program.
// helper/protocol.h has its messages.

#ifndef SWITCHYARD_LOADER_RUNTIME_STARTUP_REPORT_H_
#define SWITCHYARD_LOADER_RUNTIME_STARTUP_REPORT_H_

#include "loader/discovery/discovery.h"
#include "loader/driver/devices.h"

namespace switchyard {

class StartupReport {
 public:
  // It is off unless OCL_ICD_STARTUP_REPORT leads to a file that cldoctor has prepared.
  StartupReport(const Settings& settings, const Text& loader_path);

  bool is_on() const { return !path_.empty(); }

  // Before any driver runs, so that something is left if one ends the process.
  void TellSearch(const Candidates& candidates) const;

  // What the drivers offer, beneath the choice of devices and the layers.
  void NoteDevices(const Vector<PlatformDevices>& platforms);

  // `table` is the one that the program will call.
  void TellResult(const Candidates& candidates, const DispatchTable& table);

 private:
  void Write(const Candidates& candidates, const Text& more_messages) const;

  const Settings& settings_;
  const Text& loader_path_;
  Text path_;
  uint32_t began_ = 0;
  Text devices_;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RUNTIME_STARTUP_REPORT_H_
