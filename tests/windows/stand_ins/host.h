// Makes the loader under test see a simulated Windows, as description.h describes it.

#ifndef SWITCHYARD_TESTS_WINDOWS_STAND_INS_HOST_H_
#define SWITCHYARD_TESTS_WINDOWS_STAND_INS_HOST_H_

namespace switchyard::stand_in {

// Makes a freshly loaded OpenCL.dll see the simulated Windows. On other systems this does nothing.
#ifdef _WIN32
void PrepareHost(void* loader);

// Makes the integrity level high instead of medium, unless the description gives a level.
void SeemElevated();
#else
inline void PrepareHost(void* /*loader*/) {}
#endif

}  // namespace switchyard::stand_in

#endif  // SWITCHYARD_TESTS_WINDOWS_STAND_INS_HOST_H_
