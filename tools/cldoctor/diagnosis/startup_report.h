// What a Switchyard inside the user's program says that it searched and found.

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
  std::string loader;  // The library or program that holds it.
  Variables variables;
  std::vector<SettingInProgram> settings;
  std::vector<SearchedPlace> places;
  std::vector<Entry> drivers;
  std::vector<Entry> layers;

  // False if the process ended during start-up. The rest is then unknown.
  bool is_complete = false;
  std::map<size_t, size_t> offered;  // How many devices each driver has, by its place.
  size_t chosen_platforms = 0;
  Strings devices;  // Those that the program can see.
};

// One for each loader that started, in the order in which they did.
std::vector<StartupReport> ReadStartupReports(const std::string& path);

Variables OwnVariables();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_STARTUP_REPORT_H_
