// Imitates the OpenCL library of Google's Pixel phones, around a mock_library.c that exports
// nothing. The library gives out no function until it is enabled. Enabling is slow, is not
// thread-safe, and ends the program if it is repeated.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/optional/mock.h"

static bool has_begun, is_enabled;

static void* RunThread(void* unused) {
  MaybeCallBack("thread");
  return unused;
}

void enableOpenCL(void) {
  pthread_t thread;
  if (has_begun) abort();
  has_begun = true;
  MaybeCallBack("enable");
  pthread_create(&thread, NULL, RunThread, NULL);
  pthread_join(thread, NULL);
  usleep(20000);
  is_enabled = true;
}

void* loadOpenCLPointer(const char* name) {
  if (!is_enabled) return NULL;
  MaybeCallBack(name);
  // Some builds of this library only pass on the functions of libOpenCL.so.
  if (getenv("MOCK_PASSES_ON") != NULL) return dlsym(dlopen("root/libOpenCL.so", RTLD_NOW), name);
  if (strcmp(name, "clGetPlatformIDs") == 0) return (void*)clGetPlatformIDs;
  if (strcmp(name, "clGetPlatformInfo") == 0) return (void*)clGetPlatformInfo;
  if (strcmp(name, "clFinish") == 0) return (void*)clFinish;
  if (strcmp(name, "clTwiceMOCK") == 0) return (void*)clTwiceMOCK;
  return NULL;
}

// An export that the protocol does not offer, and that no caller may therefore reach.
cl_int clFlush(cl_command_queue command_queue) {
  (void)command_queue;
  abort();
}
