// Creates, updates and removes this process's mark files. Start-up uses one file for all its steps,
// and a platform's first device query after start-up uses a file of its own.

#include "loader/guard/marks.h"

#include "loader/abi/fail.h"
#include "loader/base/compiler.h"
#include "loader/base/fixed_text.h"
#include "loader/dispatch/route.h"
#include "loader/driver/driver_set.h"
#include "loader/os/files.h"
#include "loader/os/process.h"
#include "loader/os/state_files.h"

namespace switchyard::guard {
namespace {

// Like all of the loader's global state, these own no heap memory. `path_prefix` is empty while
// mark files are off.
constinit FixedText<1024> path_prefix;
constinit FixedText<os::kHeldFileBytes> encoded_program;

// The library in which this program's last runs ended, and how many runs in a row ended there.
constinit FixedText<os::kHeldFileBytes> last_library;
constinit unsigned last_ended_runs = 0;

// One mark file. The class has no destructor, because an interrupted start-up would not run it.
class Mark {
 public:
  void SetLibrary(std::string_view library) {
    Text content(encoded_program.view());
    const unsigned ended_runs = library == last_library.view() ? last_ended_runs + 1 : 1;
    Suspect::AppendLibrary(library, ended_runs, /*failure_text=*/{}, /*timed_out=*/false, content);
    if (!IsHeld()) Create();
    if (IsHeld() && content.size() <= os::kHeldFileBytes) os::OverwriteHeldFile(file_, content);
  }

  void Remove() {
    if (!IsHeld()) return;
    // The file is blanked first. If there is no memory to build its path, the file remains, and
    // must not name a library.
    os::OverwriteHeldFile(file_, {"\0", 1});
    os::RemoveFile(Path().c_str());
    os::ReleaseHeldFile(std::exchange(file_, nullptr));
  }

 private:
  // A forked child gets a copy of this object, but does not hold the file's lock.
  bool IsHeld() const { return file_ != nullptr && process_ == os::ProcessId(); }
  Text Path() const { return Format("{}{}-{}", {path_prefix.view(), process_, number_}); }

  void Create() {
    static constinit uint32_t marks_so_far = 0;
    process_ = os::ProcessId();
    // The counter distinguishes threads, and the clock distinguishes processes that have the same
    // ID.
    number_ = os::Microseconds() << 8 | (AtomicIncrement(marks_so_far) & 0xFF);
    file_ = os::CreateHeldFile(Path());
  }

  os::HeldFile file_ = nullptr;
  uint32_t process_ = 0;
  uint32_t number_ = 0;
};

constinit Mark start_mark;

void UpdateStartMark(const ActiveLibrary& library) {
  if (library.name.empty()) {
    start_mark.Remove();
  } else {
    start_mark.SetLibrary(library.name);
  }
}

template <typename Query>
auto QueryWithMarkFile(cl_platform_id handle, Query query) {
  Platform* platform = Drivers().Find(handle);
  if (platform == nullptr || platform->WasAskedForDevices()) return query();
  Mark mark;
  mark.SetLibrary(platform->driver->library);
  const auto result = query();
  mark.Remove();
  platform->NoteAskedForDevices();
  return result;
}

}  // namespace

void EnableMarks(const SuspectStore& store, const Suspect& history) {
  if (last_library.Assign(history.library)) last_ended_runs = history.ended_runs;
  if (encoded_program.Assign(history.EncodeProgram()) &&
      path_prefix.Assign(store.MarkPathPrefix())) {
    SetProgressListener(UpdateStartMark);
  }
}

bool MarksAreEnabled() { return !path_prefix.view().empty(); }

cl_int CL_API_CALL GetDeviceIds(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                                cl_device_id* devices, cl_uint* count_ret) {
  platform = Drivers().OrDefault(platform);
  return QueryWithMarkFile(platform, [&] {
    return DriverFunction<&DispatchTable::clGetDeviceIDs>(platform)(platform, type, capacity,
                                                                    devices, count_ret);
  });
}

cl_context CL_API_CALL CreateContextFromType(const cl_context_properties* properties,
                                             cl_device_type type, ContextCallback* notify,
                                             void* user_data, cl_int* errcode_ret) {
  cl_platform_id platform = Drivers().NamedBy(properties);
  if (platform == nullptr) return Fail<cl_context>(CL_INVALID_PLATFORM, errcode_ret);
  return QueryWithMarkFile(platform, [&] {
    return DriverFunction<&DispatchTable::clCreateContextFromType>(platform)(
        properties, type, notify, user_data, errcode_ret);
  });
}

}  // namespace switchyard::guard
