#include <stddef.h>

size_t Inner(void);
