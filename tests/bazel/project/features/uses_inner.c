#include <stdlib.h>

#include "features/inner.h"

int main(void) { return Inner() == 5 ? EXIT_SUCCESS : EXIT_FAILURE; }
