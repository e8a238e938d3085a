#include <string.h>
#include <windows.h>

#include "windows/text/ids.h"

int main(void) {
  wchar_t greeting[16];
  if (LoadStringW(NULL, GREETING_ID, greeting, 16) == 0 || wcscmp(greeting, L"Grüße") != 0)
    return 1;
  HRSRC file = FindResourceA(NULL, "GENERATED", (const char*)RT_RCDATA);
  if (file == NULL || SizeofResource(NULL, file) != 4) return 2;
  return memcmp(LockResource(LoadResource(NULL, file)), "made", 4) == 0 ? 0 : 3;
}
