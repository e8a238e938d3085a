#ifndef SWITCHYARD_TESTS_PROBE_HOST_H_
#define SWITCHYARD_TESTS_PROBE_HOST_H_

namespace switchyard::probe {

// Gives a freshly loaded OpenCL.dll the Windows that the test describes. Elsewhere it does nothing.
#ifdef _WIN32
void PrepareHost(void* loader);
#else
inline void PrepareHost(void* /*loader*/) {}
#endif

}  // namespace switchyard::probe

#endif  // SWITCHYARD_TESTS_PROBE_HOST_H_
