// Reads start-up reports. A start-up report is what a Switchyard loader in the user's program
// writes for cldoctor: its environment, its settings, where it searched, and what it found.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_STARTUP_REPORT_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_STARTUP_REPORT_H_

#include <map>

#include "tools/cldoctor/diagnosis/facts.h"

namespace switchyard::doctor {

using Variables = std::map<std::string, std::string>;

struct SettingInProgram {
  std::string name;
  std::string value;
  std::string file;  // Empty for a variable.
  unsigned line = 0;
};

struct StartupReport {
  uint32_t process = 0;
  std::string program;
  std::string loader;  // The path of the library or program that contains the loader.
  Variables variables;
  std::vector<SettingInProgram> settings;
  std::vector<SearchedPlace> places;
  std::vector<Entry> drivers;
  std::vector<Entry> layers;

  // False if the process ended during start-up. The fields below are then unknown.
  bool is_complete = false;
  std::map<size_t, size_t> offered;  // The number of devices, by index in `drivers`.
  size_t chosen_platforms = 0;
  Strings devices;  // The names of the devices that the program can see.
};

// Returns one report for each loader that started, in the order in which the loaders started.
std::vector<StartupReport> ReadStartupReports(const std::string& path);

// Returns cldoctor's own environment.
Variables OwnVariables();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_STARTUP_REPORT_H_
