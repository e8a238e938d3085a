// Describes the drivers, layers and settings that an opencl_test sees. The rule generates one such
// description for each test.

#ifndef SWITCHYARD_TESTING_TEST_ENVIRONMENT_H_
#define SWITCHYARD_TESTING_TEST_ENVIRONMENT_H_

// The description is compiled with the consumer's flags, so this is all plain C++11.
namespace switchyard {
namespace testing {

// Each list ends with a null pointer. Each path is that of a runfile.
struct TestEnvironment {
  const char* const* drivers;
  const char* const* layers;
  const char* const* settings;        // Alternating names and values.
  const char* const* kept_variables;  // The variables that the test's attributes set.
  const char* settings_file;
  const char* empty_file;  // Its folder has no .icd or .lay file.
  bool has_host_drivers;
};

extern const TestEnvironment kTestEnvironment;

}  // namespace testing
}  // namespace switchyard

#endif  // SWITCHYARD_TESTING_TEST_ENVIRONMENT_H_
