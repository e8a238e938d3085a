#include <assert.h>

int main(void) { assert(!"assertions are on"); }
