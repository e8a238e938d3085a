// Under `cldoctor -- PROGRAM`, each loader in the program writes a start-up report, which tells
// cldoctor what that loader found and loaded. helper/protocol.h defines the report's messages.

#ifndef SWITCHYARD_LOADER_RUNTIME_STARTUP_REPORT_H_
#define SWITCHYARD_LOADER_RUNTIME_STARTUP_REPORT_H_

#include "loader/discovery/discovery.h"
#include "loader/driver/devices.h"

namespace switchyard {

class StartupReport {
 public:
  // The report is off unless OCL_ICD_STARTUP_REPORT names a file that cldoctor has prepared.
  StartupReport(const Settings& settings, const Text& loader_path);

  bool is_on() const { return !path_.empty(); }

  // Writes a first report with the candidates. Call this before any driver runs, so that a report
  // exists even if a driver crashes the process.
  void WriteSearch(const Candidates& candidates) const;

  // Records how many devices each driver offers, before OCL_ICD_DEVICES or a layer hides any.
  void NoteDevices(const Vector<PlatformDevices>& platforms);

  // Writes the final report. `table` is the dispatch table that the program will call, and is used
  // to list the visible devices.
  void WriteResult(const Candidates& candidates, const DispatchTable& table);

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
