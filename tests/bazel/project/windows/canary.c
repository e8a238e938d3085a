#include <stdio.h>

extern void* __stack_chk_guard;

int main(void) { printf("%p\n", __stack_chk_guard); }
