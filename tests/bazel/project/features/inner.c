#include "features/inner.h"

size_t Inner(void) { return 5; }
