// A GUI program, with the headers' and libraries' names as Microsoft's documents write them.

// clang-format off
#include <WinSock2.h>
#include <Windows.h>
#include <ShLwApi.h>
// clang-format on

int WINAPI WinMain(HINSTANCE program, HINSTANCE previous, char* arguments, int show) {
  const IMAGE_DOS_HEADER* start = (const IMAGE_DOS_HEADER*)program;
  const IMAGE_NT_HEADERS* headers = (const IMAGE_NT_HEADERS*)((const char*)start + start->e_lfanew);
  if (headers->OptionalHeader.Subsystem != IMAGE_SUBSYSTEM_WINDOWS_GUI) return 1;
  return htons(1) == 256 && PathIsRelativeA("a") ? 0 : 2;
}
