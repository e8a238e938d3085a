// Does what its argument says.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static BOOL CanOpen(const char* variable, const char* below, const char* mode) {
  char path[1024];
  snprintf(path, sizeof(path), "%s%s", getenv(variable), below);
  return path[1] == ':' && fopen(path, mode) != NULL;
}

static BOOL HasItsFiles(void) {
  return strcmp(getenv("FROM_ATTRIBUTE"), "a b") == 0 && fopen("wine/scenes.c", "r") != NULL &&
         CanOpen("TEST_SRCDIR", "/_main/wine/scenes.c", "r") && CanOpen("TEST_TMPDIR", "/new", "w");
}

// Changes the prefix, and fails if that was done before.
static BOOL StartsClean(void) {
  HKEY key = NULL;
  DWORD outcome = 0;
  RegCreateKeyExA(HKEY_CURRENT_USER, "Software\\Project", 0, NULL, 0, KEY_WRITE, NULL, &key,
                  &outcome);
  return outcome == REG_CREATED_NEW_KEY && CreateDirectoryA("C:\\project", NULL);
}

static BOOL LeavesAChild(const char* program) {
  char command[] = "child hangs";
  STARTUPINFOA startup = {sizeof(startup)};
  PROCESS_INFORMATION child;
  return CreateProcessA(program, command, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL, &startup,
                        &child);
}

// As when a Linux driver calls exit() behind Wine's back.
static void ExitsByLinux(void) {
#ifdef __x86_64__
  const long long exit_group = 231;
  __asm__ volatile("syscall" : : "a"(exit_group), "D"(2));
#endif
}

int main(int argc, char** argv) {
  const char* scene = argv[1];
  if (strcmp(scene, "has_its_files") == 0) return !HasItsFiles();
  if (strcmp(scene, "starts_clean") == 0) return !StartsClean();
  if (strcmp(scene, "leaves_a_child") == 0) return !LeavesAChild(argv[0]);
  if (strcmp(scene, "crashes") == 0) *(volatile int*)NULL = 0;
  if (strcmp(scene, "exits_by_linux") == 0) ExitsByLinux();
  if (strcmp(scene, "hangs") == 0) Sleep(INFINITE);
  puts("This test fails.");
  return 3;
}
