// Implements the parts of library.h that need the dynamic linker of glibc or musl, such as
// explaining why dlopen failed and reading a loaded library's SONAME.

#include "loader/os/library.h"

#include <dlfcn.h>
#include <link.h>

#include <cerrno>
#include <clocale>
#include <cstring>

#include "loader/base/load_status.h"
#include "loader/base/strings.h"
#include "loader/os/linux/library_search.h"
#include "loader/os/load_failure.h"
#include "loader/os/posix/no_cancellation.h"
#include "loader/os/process.h"

namespace switchyard::os {
namespace {

// While an object of this class lives, dlerror and strerror use the same language on this thread.
#ifdef __GLIBC__
// glibc translates the message in dlerror, so the C locale gives English whatever LANGUAGE says.
// The object must not live during dlopen, or the driver's constructors would see that locale.
class DlerrorLocale {
 public:
  DlerrorLocale() = default;
  DlerrorLocale(const DlerrorLocale&) = delete;
  DlerrorLocale& operator=(const DlerrorLocale&) = delete;
  ~DlerrorLocale() {
    uselocale(previous_);
    if (english_ != nullptr) freelocale(english_);
  }

 private:
  locale_t english_ = newlocale(LC_ALL_MASK, "C", nullptr);
  locale_t previous_ = uselocale(english_);
};
#else
// musl makes the message in dlopen, and translates only the part that comes from strerror.
class DlerrorLocale {};
#endif

// The dynamic linker gives the cause of a failure only as a message, "FILE: WHAT IS WRONG". This is
// the only function that parses that message.
void ExplainMessage(std::string_view name, std::string_view message, Outcome& failure) {
  constexpr std::string_view kMuslPrefix = "Error loading shared library ";
  const std::string_view rest =
      Tail(message, StartsWith(message, kMuslPrefix) ? kMuslPrefix.size() : 0);
  const std::string_view subject = Head(rest, rest.find(": "));
  const auto says = [&](std::string_view words) { return rest.find(words) != rest.npos; };
  const auto reports = [&](int error) { return says(std::strerror(error)); };
  if (says("wrong ELF class")) {
    SetWrongArchitecture(failure);
    failure.detail.Append("a 32/64-bit mismatch: ");
  } else if (says(": version `")) {
    failure.cause = Cause::kOldDependency;
    failure.subject.Append(subject);
  } else if (reports(ENOENT) && !StartsWith(rest, name)) {
    SetMissingDependency(subject, failure);
  } else if (reports(ENOENT)) {
    failure.cause = Cause::kNotFound;
  } else if (reports(EACCES)) {
    failure.cause = Cause::kDenied;
    failure.subject.Append(subject);
  }
  failure.detail.Append(message);
}

}  // namespace

void ExplainOpenFailure(const char* name, Outcome& failure) {
  [[maybe_unused]] const DlerrorLocale locale;
  const char* message = dlerror();
  ExplainMessage(name, message != nullptr ? message : kOutOfMemory, failure);
}

bool IsLoaded(const char* name) {
  // Even with RTLD_NOLOAD, dlopen would block for ever on a pipe.
  if (Outcome unused; !IsSafeToOpen(name, unused)) return false;
  const NoCancellation no_cancellation;
  Library library = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
  if (library == nullptr) {
    // This clears the error, so that the program's next dlerror does not report it.
    dlerror();
    return false;
  }
  dlclose(library);
  return true;
}

bool HasLoaderName(Library library) {
  const link_map* map = nullptr;
  if (dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0) return false;
  const auto find = [&](int tag) -> uintptr_t {
    const ElfW(Dyn)* entry = map->l_ld;
    while (entry->d_tag != tag && entry->d_tag != DT_NULL) ++entry;
    return entry->d_tag == tag ? entry->d_un.d_ptr : 0;
  };
  const uintptr_t soname = find(DT_SONAME);
  if (soname == 0) return false;
  uintptr_t strings = find(DT_STRTAB);
  // glibc has usually relocated this address, and musl never has.
  if (strings < map->l_addr) strings += map->l_addr;
  return StartsWith(reinterpret_cast<const char*>(strings + soname), "libOpenCL.so");
}

Text PathOf(Library library) {
  const link_map* map = nullptr;
  return Text(dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&map)) == 0 ? map->l_name : "");
}

Text OwnPath() {
  const char* name = OwnName();
  return *name == '\0' ? ProgramPath() : RealPath(name);
}

void PinSelf() {
  const char* name = OwnName();
  if (*name != '\0') dlopen(name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

}  // namespace switchyard::os
