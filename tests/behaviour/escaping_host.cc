// escaping_host HOW TIMES [use]: a program whose start-up is cut off from inside a driver, that
// many times. It calls again until a call returns. With "use" it counts only the platforms that it
// gets a device from. The loader must be preloaded.

#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#include <csetjmp>
#include <cstdint>
#include <cstdio>
#include <string>
#include <thread>

namespace {

std::string how;
bool uses_platforms = false;
int escapes_left = 0;
int farewells = 0;
std::jmp_buf landing;
std::thread waiter;

// It shows that a cancellation unwinds all the way through the loader.
struct Farewell {
  ~Farewell() { ++farewells; }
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
  usleep(how == "throw_past_waiter" ? 200'000 : 0);
  std::printf("%u platforms\n", count);
}

bool CallReturns() {
  if (how.starts_with("cancel")) {
    const auto run = [](void* /*unused*/) -> void* {
      const Farewell farewell;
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
  if (how == "longjmp") std::longjmp(landing, 1);
  if (how == "throw_past_waiter") {
    waiter = std::thread(CountPlatforms);
    usleep(100'000);
  }
  throw 0;
}

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  uses_platforms = argc > 3;
  how = argv[1];
  escapes_left = std::stoi(argv[2]);
  while (!CallReturns()) {
    std::puts(how.starts_with("cancel") && farewells == 0 ? "not unwound" : "cut off");
    if (!waiter.joinable()) continue;
    waiter.join();
    break;
  }
  return 0;
}
