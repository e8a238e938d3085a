// This file is the main function of the helper process, in which the guard (loader/guard) tests
// drivers that may crash. It runs the same stages as a program's start-up, and reports each step
// through shared memory.

#include "loader/runtime/guard_helper.h"

#include "loader/guard/helper_runner.h"
#include "loader/os/process.h"
#include "loader/runtime/stages.h"

namespace switchyard {
namespace {

constinit void* shared_memory = nullptr;

void Send(helper::Kind kind, std::initializer_list<Piece> values = {}) {
  helper::Channel(shared_memory).Send(kind, values);
}

void ReportStep(const ActiveLibrary& library) {
  Send(helper::Kind::kEnter, {library.number, library.is_layer});
}

}  // namespace

void RunHelperProcess(void* shared, const OwnEntryPoints& own, const DispatchTable& plain,
                      LayerChain& chain) {
  shared_memory = shared;
  // A driver may load another copy of the loader. The guard is turned off so that the copy neither
  // writes a mark file nor starts a helper process of its own.
  os::SetVariable(NameOf(Setting::kGuard), "off");
  SetProgressListener(ReportStep);

  Candidates candidates;
  const StartOptions options = guard::ReadRequest(helper::Channel(shared).request(), candidates);
  Drivers().Configure(own, options);
  LoadDrivers(candidates.drivers);
  Vector<PlatformDevices> platforms = ListPlatformDevices(options, /*lists_all_devices=*/false);
  CollectInfoForCache(options, platforms);
  RankAndChoose(options, platforms);
  chain.SetBottom(BuildBottomTable(plain, options));
  LoadLayers(options, candidates.layers, chain);

  // A real program would next ask each platform for its devices, so the test does that too.
  for (auto& [platform, list] : platforms) {
    if (list.state == DeviceList::State::kNotAsked) {
      list = QueryDevicesAsStep(*platform, DeviceNames::kSkip);
    }
    Send(helper::Kind::kCounts, {list.CountOf(CL_DEVICE_TYPE_GPU), list.devices.size(),
                                 list.state == DeviceList::State::kFailed});
  }
  Send(helper::Kind::kEnd);
  os::ExitHelper(0);
}

}  // namespace switchyard
