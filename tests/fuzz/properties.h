// What must hold for any input to each parser. libFuzzer and the seeded tests share these.

#ifndef SWITCHYARD_TESTS_FUZZ_PROPERTIES_H_
#define SWITCHYARD_TESTS_FUZZ_PROPERTIES_H_

#include <string_view>

namespace switchyard::fuzz {

bool ManifestHolds(std::string_view input);
bool ListHolds(std::string_view input);
bool MultiStringHolds(std::string_view input);
bool PatternHolds(std::string_view input);
bool EscapingHolds(std::string_view input);
bool RegistryHolds(std::string_view input);
bool SuspectHolds(std::string_view input);
bool ChecksumHolds(std::string_view input);
bool PlatformInfoHolds(std::string_view input);

// settings_properties.cc
bool SettingsFileHolds(std::string_view input);
bool SettingsEditHolds(std::string_view input);
bool DeviceTermsHolds(std::string_view input);

// trace_properties.cc
bool TraceEventHolds(std::string_view input);

}  // namespace switchyard::fuzz

#endif  // SWITCHYARD_TESTS_FUZZ_PROPERTIES_H_
