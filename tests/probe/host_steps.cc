// Steps that make this program a difficult host for the guard, which is the loader's recovery from
// drivers that crash.

#include <atomic>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "tests/probe/loader.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/resource.h>
#endif

#ifdef __GLIBC__
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

// These headers clash with the C library's unless they come after them.
#include <linux/filter.h>
#include <linux/seccomp.h>
#endif

namespace switchyard::probe {
namespace {

// Quits once the file "hung" exists. A mock creates that file as it begins to hang.
void QuitOnceHung(const char* /*argument*/) {
  static std::atomic<bool> has_begun = false;
  std::remove("hung");
  mock::StartThread([] {
    has_begun = true;
    while (std::remove("hung") != 0) mock::Pause(10);
    mock::Quit();
  });
  // On Windows a thread cannot begin while a DLL's constructor runs.
  while (!has_begun) mock::Pause(1);
}

// An old glibc cannot read every category of a new locale, and LC_ALL would then set none.
void SetLocale(const char* /*argument*/) {
  std::setlocale(LC_CTYPE, "");
#ifdef LC_MESSAGES
  std::setlocale(LC_MESSAGES, "");
#endif
}

#ifdef _WIN32
// The folder is in a variable, since an argument holds only the letters of the user's code page.
void UseDllFolder(const char* variable) {
  wchar_t folder[MAX_PATH];
  MultiByteToWideChar(CP_UTF8, 0, mock::GetVariable(variable), -1, folder, MAX_PATH);
  SetDllDirectoryW(folder);
}
#else
// Lowers the resource limit that `ulimit` selects with the option `letter`.
void SetTightLimit(const char* letter) {
  const auto set = [](auto resource, rlim_t value) {
    const rlimit limit = {value, value};
    if (setrlimit(resource, &limit) != 0) std::abort();
  };
  Loader();
  if (*letter == 'd') set(RLIMIT_DATA, rlim_t{32} * 1024 * 1024);
  if (*letter == 'f') set(RLIMIT_FSIZE, 2048);
  if (*letter == 'n') set(RLIMIT_NOFILE, 5);
}
#endif

#ifdef __GLIBC__

void Note(const char* line) {
  const int file = open(std::getenv("HANDLERS_FILE"), O_WRONLY | O_CREAT | O_APPEND, 0600);
  if (write(file, line, std::strlen(line)) < 0) _exit(5);
  close(file);
}

// Each handler leaves a line in a file if it runs. Buffered output also leaves a line if it is
// flushed.
void InstallHandlers(const char* /*argument*/) {
  std::atexit([] { Note("exit handler\n"); });
  for (const int number : {SIGILL, SIGTRAP, SIGSEGV, SIGABRT}) {
    std::signal(number, [](int /*number*/) {
      Note("crash handler\n");
      _exit(6);
    });
  }
  static std::FILE* file = nullptr;
  file = std::fopen(std::getenv("HANDLERS_FILE"), "a");
  if (file != nullptr) std::fputs("buffered\n", file);
}

// Every signal that can be caught leaves a line, and so does every fork.
void WatchEverything(const char* /*argument*/) {
  for (int number = 1; number < SIGRTMIN - 2; ++number) {
    std::signal(number, [](int /*number*/) { Note("signal handler\n"); });
  }
  const auto note_fork = [] { Note("atfork handler\n"); };
  pthread_atfork(note_fork, note_fork, note_fork);
}

void ReapChildren(const char* /*argument*/) {
  std::signal(SIGCHLD, [](int /*number*/) {
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
  });
}

void ShowChildren(const char* /*argument*/) {
  mock::Say(waitpid(-1, nullptr, WNOHANG) < 0 && errno == ECHILD ? "no children" : "a child");
}

void StartBusyThreads(const char* /*argument*/) {
  for (int count = 0; count < 3; ++count) {
    mock::StartThread([] {
      for (;;) {
        void* volatile block = std::malloc(100'000);
        std::free(block);
      }
    });
  }
}

// Registers a handler that takes a lock before each fork, as a threaded library does. The calling
// thread already holds that lock.
void HoldForkLock(const char* /*argument*/) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  const auto unlock = [] { pthread_mutex_unlock(&lock); };
  pthread_atfork([] { pthread_mutex_lock(&lock); }, unlock, unlock);
  pthread_mutex_lock(&lock);
}

void InstallFilter(unsigned action) {
  constexpr unsigned kClone3 = 435;
  sock_filter rules[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, kClone3, 1, 0),
                         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 1),
                         BPF_STMT(BPF_RET | BPF_K, action),
                         BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  const sock_fprog program = {std::size(rules), rules};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) {
    std::abort();
  }
}

// Installs a seccomp filter that forbids fork. With "inherited", the parent process has the same
// number of filters, and the loader cannot tell what the filters allow.
void ForbidFork(const char* how) {
  if (std::strcmp(how, "inherited") == 0) {
    int parent_is_ready[2] = {};
    char byte = 0;
    if (pipe(parent_is_ready) != 0) std::abort();
    if (const pid_t child = fork(); child != 0) {
      InstallFilter(SECCOMP_RET_ALLOW);
      if (write(parent_is_ready[1], &byte, 1) != 1) std::abort();
      _exit(waitpid(child, nullptr, 0) == child ? 0 : 1);
    }
    if (read(parent_is_ready[0], &byte, 1) != 1) std::abort();
  }
  InstallFilter(std::strcmp(how, "kill") == 0 ? SECCOMP_RET_KILL : SECCOMP_RET_ERRNO | EPERM);
}

// Starts the probe again under a seccomp filter, as a container runtime does.
void RunAgainUnderFilter(const char* /*argument*/) {
  InstallFilter(SECCOMP_RET_ALLOW);
  if (fork() == 0) execl("/proc/self/exe", "probe", "with_devices", nullptr);
  wait(nullptr);
  _exit(0);
}

void OpenInNewNamespace(const char* /*argument*/) {
  UseLoader(dlmopen(LM_ID_NEWLM, mock::GetVariable("PROBE_LIBRARY"), RTLD_NOW));
}
#endif

constexpr Step kSteps[] = {
    {"quit_once_hung", QuitOnceHung},
    {"set_locale", SetLocale},
    {"error_text", [](const char*) { mock::Say("%s", std::strerror(ENOENT)); }},
#ifdef _WIN32
    {"dll_folder", UseDllFolder},
#else
    {"limit", SetTightLimit},
#endif
#ifdef __GLIBC__
    {"handlers", InstallHandlers},
    {"ignore_children", [](const char*) { std::signal(SIGCHLD, SIG_IGN); }},
    {"reap_children", ReapChildren},
    {"children", ShowChildren},
    {"busy_threads", StartBusyThreads},
    {"watch_everything", WatchEverything},
    {"hold_fork_lock", HoldForkLock},
    {"again_under_filter", RunAgainUnderFilter},
    {"forbid_fork", ForbidFork},
    {"new_namespace", OpenInNewNamespace},
#endif
};

}  // namespace

std::span<const Step> HostSteps() { return kSteps; }

}  // namespace switchyard::probe
