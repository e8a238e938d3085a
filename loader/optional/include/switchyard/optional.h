/* These functions tell what Switchyard's optional library found when it looked for the system's
 * OpenCL.
 *
 * The library searches once, at the first call of an OpenCL function or of a function here. Any
 * thread may call these. The strings are UTF-8 on Windows, and the caller does not free them.
 */

#ifndef SWITCHYARD_OPTIONAL_H_
#define SWITCHYARD_OPTIONAL_H_

#ifdef __cplusplus
extern "C" {
#endif

/* 1 if an OpenCL library was opened, and 0 if not. An opened library may have no platform. */
int switchyard_optional_available(void);

/* The path of the library that was opened, or NULL. */
const char* switchyard_optional_library(void);

/* A line "CANDIDATE: RESULT" for each library that was tried, in order. The result is never NULL.
 * The text is for people, and its wording may change.
 */
const char* switchyard_optional_report(void);

/* Cast this to the function's own type before a call. */
typedef void (*switchyard_optional_function_pointer)(void);

/* The opened library's function of that name, or NULL if it offers none. The name may be one that
 * only a vendor's headers declare.
 */
switchyard_optional_function_pointer switchyard_optional_function(const char* name);

#ifdef __cplusplus
}
#endif

#endif /* SWITCHYARD_OPTIONAL_H_ */
