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

// Like all lasting state, these own no heap. The prefix is empty while marks are off.
constinit FixedText<1024> path_prefix;
constinit FixedText<os::kHeldFileBytes> encoded_program;

// The library in which this program's last runs ended, and how many did.
constinit FixedText<os::kHeldFileBytes> last_library;
constinit unsigned last_endings = 0;

// It has no destructor, since a start-up that is interrupted would not run one.
class Mark {
 public:
  void Name(std::string_view library) {
    Text content(encoded_program.view());
    const unsigned endings = library == last_library.view() ? last_endings + 1 : 1;
    Suspect::AppendLibrary(library, endings, /*fate=*/{}, /*timed_out=*/false, content);
    if (!IsHeld()) Create();
    if (IsHeld() && content.size() <= os::kHeldFileBytes) os::OverwriteHeldFile(file_, content);
  }

  void Remove() {
    if (!IsHeld()) return;
    // If memory has run out for the path, the file stays, and must then name no library.
    os::OverwriteHeldFile(file_, {"\0", 1});
    os::RemoveFile(Path().c_str());
    os::ReleaseHeldFile(std::exchange(file_, nullptr));
  }

 private:
  // A fork copies this object, but not the hold.
  bool IsHeld() const { return file_ != nullptr && process_ == os::ProcessId(); }
  Text Path() const { return Format("{}{}-{}", {path_prefix.view(), process_, number_}); }

  void Create() {
    static constinit uint32_t marks_so_far = 0;
    process_ = os::ProcessId();
    // The count tells threads apart, and the clock tells apart processes that have the same number.
    number_ = os::Microseconds() << 8 | (AtomicIncrement(marks_so_far) & 0xFF);
    file_ = os::CreateHeldFile(Path());
  }

  os::HeldFile file_ = nullptr;
  uint32_t process_ = 0;
  uint32_t number_ = 0;
};

constinit Mark start_mark;

void FollowStartUp(const ActiveLibrary& library) {
  if (library.name.empty()) {
    start_mark.Remove();
  } else {
    start_mark.Name(library.name);
  }
}

template <typename Query>
auto UnderMark(cl_platform_id handle, Query query) {
  Platform* platform = Drivers().Find(handle);
  if (platform == nullptr || platform->WasAskedForDevices()) return query();
  Mark mark;
  mark.Name(platform->driver->library);
  const auto result = query();
  mark.Remove();
  platform->NoteAskedForDevices();
  return result;
}

}  // namespace

void EnableMarks(const SuspectStore& store, const Suspect& history) {
  if (last_library.Assign(history.library)) last_endings = history.endings;
  if (encoded_program.Assign(history.EncodeProgram()) &&
      path_prefix.Assign(store.MarkPathPrefix())) {
    SetProgressListener(FollowStartUp);
  }
}

bool MarksAreEnabled() { return !path_prefix.view().empty(); }

cl_int CL_API_CALL GetDeviceIds(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                                cl_device_id* devices, cl_uint* count_ret) {
  platform = Drivers().OrDefault(platform);
  return UnderMark(platform, [&] {
    return DriverFunction<&DispatchTable::clGetDeviceIDs>(platform)(platform, type, capacity,
                                                                    devices, count_ret);
  });
}

cl_context CL_API_CALL CreateContextFromType(const cl_context_properties* properties,
                                             cl_device_type type, ContextCallback* notify,
                                             void* user_data, cl_int* errcode_ret) {
  cl_platform_id platform = Drivers().NamedBy(properties);
  if (platform == nullptr) return Fail<cl_context>(CL_INVALID_PLATFORM, errcode_ret);
  return UnderMark(platform, [&] {
    return DriverFunction<&DispatchTable::clCreateContextFromType>(platform)(
        properties, type, notify, user_data, errcode_ret);
  });
}

}  // namespace switchyard::guard
