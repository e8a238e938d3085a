#include <limits.h>

int main(int argc, char** argv) {
  volatile int sum = INT_MAX + argc;
  return 0;
}
