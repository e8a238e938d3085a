#include "tests/mocks/script.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "tests/mocks/system.h"

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace switchyard::mock {
namespace {

char lines[4096];
size_t script_size = 0;
long load_number = 0;
bool is_calm = false;

// Gives the file's new size.
long AppendTo(const char* path, const char* text) {
  std::FILE* file = OpenFile(path, "ab");
  if (file == nullptr) return 0;
  std::fputs(text, file);
  std::fflush(file);
  const long size = std::ftell(file);
  std::fclose(file);
  return size;
}

bool Exists(const char* path) {
  std::FILE* file = OpenFile(path, "rb");
  return file != nullptr && std::fclose(file) == 0;
}

// Ends the process in the way that the system ends a process that has run out of memory.
void Kill() {
#ifdef _WIN32
  constexpr unsigned kStatusNoMemory = 0xC0000017;
  Quit(static_cast<int>(kStatusNoMemory));
#else
  std::raise(SIGKILL);
#endif
}

// Recognises the guard's helper process by its being a session leader. Also writes the helper
// process's resource limits to the file that "only_in_helper" names.
bool IsInHelper() {
#ifndef _WIN32
  if (getsid(0) != getpid()) return false;
  static char limits[4096];
  ReadWhole("/proc/self/limits", limits, sizeof(limits));
  if (const int file = creat(Option("only_in_helper", ""), 0600); file >= 0) {
    [[maybe_unused]] const ssize_t written = write(file, limits, std::strlen(limits));
    close(file);
  }
#endif
  return true;
}

}  // namespace

void ReadScript() {
  char path[4096];
  std::snprintf(path, sizeof(path), "%s.script", FileOf(reinterpret_cast<void*>(&ReadScript)));
  ReadWhole(path, lines, sizeof(lines));
  script_size = std::strlen(lines);
  for (size_t index = 0; index < script_size; ++index) {
    if (lines[index] == '\n') lines[index] = '\0';
  }
  char calm[2];
  ReadWhole("calm", calm, sizeof(calm));
  is_calm = *calm != '\0';
  if (Has("diary")) load_number = AppendTo(Option("diary", ""), "+");
}

const char* Option(const char* key, const char* otherwise) {
  const size_t size = std::strlen(key);
  for (const char* line = lines; line < lines + script_size; line += std::strlen(line) + 1) {
    if (std::strncmp(line, key, size) != 0) continue;
    if (line[size] == '\0') return "";
    if (line[size] == '=') return line + size + 1;
  }
  return otherwise;
}

int Number(const char* key, int otherwise) {
  return Has(key) ? static_cast<int>(std::strtol(Option(key, ""), nullptr, 10)) : otherwise;
}

void Tell(const char* event) {
  if (Has("talk")) Say("%s: %s", Option("name", ""), event);
}

bool ShouldMisbehave() {
  if (is_calm) return false;
  if (Has("only_with_variable")) return GetVariable(Option("only_with_variable")) != nullptr;
  if (Has("only_with_library")) return IsOpen(Option("only_with_library"));
  if (Has("only_in_helper")) return IsInHelper();
  return !Has("bad_loads") || load_number <= Number("bad_loads");
}

void Misbehave(const char* key) {
  if (!Has(key) || !ShouldMisbehave()) return;
  static int steps = 0;
  if (Has("calm_steps") && ++steps <= Number("calm_steps")) return;
  const char* chosen = Option(key, "");
  if (*chosen == '$') chosen = GetVariable(chosen + 1);
  const auto wants = [&](const char* action) {
    return chosen != nullptr && std::strcmp(chosen, action) == 0;
  };
  if (wants("crash")) {
    std::fputs("mock: giving up\n", stderr);
    std::fflush(stderr);
    __builtin_trap();
  }
  if (wants("abort")) std::abort();
  if (wants("exit")) std::_Exit(0);
  if (wants("tidy_exit")) std::exit(0);
  if (wants("escape")) Find<void()>(nullptr, "Escape")();
  if (wants("interrupt")) std::raise(SIGINT);
  if (wants("pause")) Pause(100);
  if (wants("slow")) Pause(1300);
  if (wants("kill")) Kill();
  if (wants("wait")) {
    AppendTo("hung", "");
    while (Exists("busy")) Pause(20);
  }
  if (wants("allocate")) {
    void* volatile block = std::malloc(size_t{64} * 1024 * 1024);
    if (block == nullptr) std::abort();
    std::free(block);
  }
  if (wants("hang")) {
    if (Has("tells_hang")) AppendTo("hung", "");
    Pause(600'000);
  }
}

}  // namespace switchyard::mock
