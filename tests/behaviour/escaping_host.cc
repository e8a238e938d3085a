// escaping_host HOW TIMES [use]: a program that jumps out of the loader's start-up from inside a
// driver, TIMES times. It repeats the call until a call returns. With "use" it counts only the
// platforms that give it a device. The loader must be preloaded.

#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <csetjmp>
#include <cstdint>
#include <cstdio>
#include <string>
#include <thread>

namespace {

std::string how;
bool uses_platforms = false;
int escapes_left = 0;
int unwind_count = 0;
std::jmp_buf landing;
std::thread waiter;
std::atomic<bool> has_told_of_escape = false;

// This destructor shows that a cancellation unwinds all the way through the loader.
struct UnwindCounter {
  ~UnwindCounter() { ++unwind_count; }
};

void CountPlatforms() {
  using GetPlatformIds = int(unsigned, void*, unsigned*);
  using GetDeviceIds = int(void*, uint64_t, unsigned, void*, unsigned*);
  void* platforms[8] = {};
  unsigned count = 0;
  reinterpret_cast<GetPlatformIds*>(dlsym(RTLD_DEFAULT, "clGetPlatformIDs"))(
      8, static_cast<void*>(platforms), &count);
  auto* get_device_ids = reinterpret_cast<GetDeviceIds*>(dlsym(RTLD_DEFAULT, "clGetDeviceIDs"));
  for (void* platform : platforms) {
    unsigned devices = 0;
    if (uses_platforms && platform != nullptr &&
        get_device_ids(platform, 0xFFFFFFFF, 0, nullptr, &devices) != 0)
      --count;
  }
  if (how == "throw_and_look") {
    using CreateContext = void*(void*, uint64_t, void*, void*, int*);
    reinterpret_cast<CreateContext*>(dlsym(RTLD_DEFAULT, "clCreateContextFromType"))(
        nullptr, 0xFFFFFFFF, nullptr, nullptr, nullptr);
  }
  while (how == "throw_past_waiter" && !has_told_of_escape) usleep(1000);
  std::printf("%u platforms\n", count);
}

void SayWhetherLoaderIsOnStack() {
  void* frames[64];
  bool is_there = false;
  for (int count = backtrace(frames, 64); count-- > 0;) {
    Dl_info info = {};
    is_there |= dladdr(frames[count], &info) != 0 &&
                std::string(info.dli_fname).ends_with("libOpenCL.so.1");
  }
  std::puts(is_there ? "the loader is on the stack" : "the loader has no frame");
}

bool CallReturns() {
  if (how.starts_with("cancel")) {
    const auto run = [](void* /*unused*/) -> void* {
      const UnwindCounter unwind_counter;
      if (how == "cancel_before" && escapes_left-- > 0) pthread_cancel(pthread_self());
      CountPlatforms();
      return nullptr;
    };
    pthread_t thread = {};
    void* result = nullptr;
    pthread_create(&thread, nullptr, run, nullptr);
    pthread_join(thread, &result);
    return result != PTHREAD_CANCELED;
  }
  if (setjmp(landing) != 0) return false;
  try {
    CountPlatforms();
    return true;
  } catch (int) {
    return false;
  }
}

}  // namespace

extern "C" [[gnu::visibility("default")]] void Escape() {
  if (escapes_left-- <= 0) return;
  if (how == "cancel") {
    pthread_cancel(pthread_self());
    pause();
  }
  if (how == "throw_and_look") SayWhetherLoaderIsOnStack();
  if (how == "longjmp") std::longjmp(landing, 1);
  if (how == "throw_past_waiter") {
    waiter = std::thread(CountPlatforms);
    usleep(100'000);
  }
  throw 0;
}

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  uses_platforms = argc > 3;
  how = argv[1];
  escapes_left = std::stoi(argv[2]);
  while (!CallReturns()) {
    std::puts(how.starts_with("cancel") && unwind_count == 0 ? "not unwound" : "cut off");
    has_told_of_escape = true;
    if (!waiter.joinable()) continue;
    waiter.join();
    break;
  }
  return 0;
}
