#include "loader/on_demand/interview.h"

#include <algorithm>
#include <cstring>

namespace switchyard::on_demand {
namespace {

constexpr uint16_t kRecordedQueries[] = {CL_PLATFORM_PROFILE,
                                         CL_PLATFORM_VERSION,
                                         CL_PLATFORM_NAME,
                                         CL_PLATFORM_VENDOR,
                                         CL_PLATFORM_EXTENSIONS,
                                         CL_PLATFORM_HOST_TIMER_RESOLUTION,
                                         CL_PLATFORM_NUMERIC_VERSION,
                                         CL_PLATFORM_EXTENSIONS_WITH_VERSION,
                                         CL_PLATFORM_ICD_SUFFIX_KHR};

// Some drivers leave whatever was in memory after each name, and would so contradict themselves.
void ClearAfterNames(char* list, size_t size) {
  for (size_t end = sizeof(cl_name_version); end <= size; end += sizeof(cl_name_version)) {
    char* last = list + end;
    std::fill(std::find(last - CL_NAME_VERSION_MAX_NAME_SIZE, last, '\0'), last, '\0');
  }
}

// An answer that is too large is left to the driver.
void AskAndAppend(cl_platform_id platform, cl_platform_info name, Text& answers) {
  const auto ask = [=](size_t size, void* value, size_t* size_ret) {
    return Ask<&DispatchTable::clGetPlatformInfo>(platform, name, size, value, size_ret);
  };
  size_t size = 0;
  cl_int status = ask(0, nullptr, &size);
  Text answer;
  if (status == CL_SUCCESS && size != 0) {
    char* room = size <= kMaxRecordBytes ? answer.Extend(size) : nullptr;
    if (room == nullptr) return;
    std::memset(room, 0, size);
    status = ask(size, room, nullptr);
    if (name == CL_PLATFORM_EXTENSIONS_WITH_VERSION) ClearAfterNames(room, size);
  }
  Facts::AppendAnswer(name, status, answer, answers);
}

}  // namespace

Text Interview(DriverSet& drivers, size_t index, Questions questions) {
  const Platform& platform = drivers.platforms()[index];
  Text types;
  for (const Device& device : questions.devices ? drivers.DevicesOf(index) : Devices{}) {
    AppendWord(static_cast<uint32_t>(device.type), types);
  }
  Text answers;
  for (const cl_platform_info name : kRecordedQueries) {
    const bool lists_extensions =
        name == CL_PLATFORM_EXTENSIONS || name == CL_PLATFORM_EXTENSIONS_WITH_VERSION;
    if (questions.extensions || !lists_extensions) AskAndAppend(platform.id, name, answers);
  }
  const bool is_icd2 = IsIcd2(*AsObject(platform.id).table);
  return Facts{is_icd2, questions, platform.count_in_driver, types, answers}.Encode();
}

}  // namespace switchyard::on_demand
