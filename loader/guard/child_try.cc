#include "loader/guard/child_try.h"

#include "loader/os/process.h"

namespace switchyard {
namespace {

// The start of the shared memory. The suspects follow, each a letter for its kind and a C string.
struct Board {
  uint32_t suspects;
  bool skip_extension_query;
  bool legacy_layers;

  // The child writes the rest.
  uint32_t steps;  // Zero while it has not reached a suspect.
  uint32_t suspect;
  uint32_t gpus;
  uint32_t devices;
  uint32_t finished;

  char* entries() { return reinterpret_cast<char*>(this + 1); }

  void Enter(uint32_t index) {
    suspect = index;
    __atomic_store_n(&steps, steps + 1, __ATOMIC_RELEASE);
  }
};

constexpr char kDriver = 'D';
constexpr char kLayer = 'L';

// Counts only the time in which the child could have run.
class Stopwatch {
 public:
  uint32_t Milliseconds() {
    // A longer gap between two looks means that we were stopped, or that the machine slept.
    constexpr uint32_t kLongestGap = 100'000;
    const uint32_t now = os::Microseconds();
    microseconds_ += std::min(now - std::exchange(last_look_, now), kLongestGap);
    for (; microseconds_ >= 1000; microseconds_ -= 1000) ++milliseconds_;
    return milliseconds_;
  }

 private:
  uint32_t last_look_ = os::Microseconds();
  uint32_t microseconds_ = 0;
  uint32_t milliseconds_ = 0;
};

TryResult::Kind Watch(os::Child& child, const Board& board, uint32_t timeout) {
  using Kind = TryResult::Kind;
  // Starting a process can take a while, and is no driver's doing.
  constexpr uint32_t kLeastTimeToBegin = 10'000;
  constexpr uint32_t kTimeBetweenChecks = 500;
  uint32_t steps = 0;
  uint32_t next_check = kTimeBetweenChecks;
  uint32_t starved_before = 0;
  for (Stopwatch watch;;) {
    const os::Child::State state = child.Poll();
    if (__atomic_load_n(&board.finished, __ATOMIC_ACQUIRE) != 0) return Kind::kLived;
    const uint32_t steps_now = __atomic_load_n(&board.steps, __ATOMIC_ACQUIRE);
    if (state != os::Child::State::kRunning) {
      return state == os::Child::State::kEnded && steps_now != 0 ? Kind::kCrashed : Kind::kUnknown;
    }
    if (std::exchange(steps, steps_now) != steps_now) {
      watch = {};
      next_check = kTimeBetweenChecks;
      starved_before = child.StarvedMilliseconds();
    }
    const uint32_t waited = watch.Milliseconds();
    if (waited < next_check) continue;
    next_check += kTimeBetweenChecks;
    if (child.WaitsForInheritedLock()) return Kind::kUnknown;
    const uint32_t allowed = steps != 0 ? timeout : std::max(timeout, kLeastTimeToBegin);
    if (waited >= allowed + child.StarvedMilliseconds() - starved_before) {
      return steps != 0 ? Kind::kHung : Kind::kUnknown;
    }
  }
}

}  // namespace

TryResult TryInChild(const Vector<Suspect>& suspects, const TryOptions& options) {
  Text entries;
  for (const Suspect& suspect : suspects) {
    entries.Append({suspect.is_layer ? &kLayer : &kDriver, 1});
    entries.Append({suspect.library->c_str(), suspect.library->size() + 1});
  }
  os::Child child(sizeof(Board) + entries.size());
  auto* board = static_cast<Board*>(child.shared());
  if (board == nullptr || entries.failed()) return {};
  *board = {static_cast<uint32_t>(suspects.size()), options.skip_extension_query,
            options.legacy_layers};
  std::memcpy(board->entries(), entries.c_str(), entries.size());
  if (!child.Start(options.work)) return {};

  TryResult result = {Watch(child, *board, options.timeout_milliseconds),
                      board->suspect,
                      {},
                      board->gpus,
                      board->devices};
  // A driver may have written all over the board.
  if (result.failed() && result.culprit >= suspects.size()) return {};
  if (result.kind == TryResult::Kind::kCrashed) result.ending = child.DescribeEnding();
  return result;
}

void RunTry(void* shared, const OwnEntryPoints& own, const DispatchTable& bottom,
            DriverSet& drivers, LayerChain& layers) {
  Board& board = *static_cast<Board*>(shared);
  const size_t platforms_before = drivers.platforms().size();
  const char* entry = board.entries();
  uint32_t index = 0;
  const auto take_library = [&] {
    board.Enter(index);
    const char* library = entry + 1;
    entry = library + std::strlen(library) + 1;
    return Text(library);
  };
  for (; index < board.suspects && *entry == kDriver; ++index) {
    drivers.Admit(take_library(), {.own = &own,
                                   .skip_extension_query = board.skip_extension_query,
                                   .candidate = static_cast<uint16_t>(index)});
  }
  for (size_t place = platforms_before; place < drivers.platforms().size(); ++place) {
    board.Enter(drivers.platforms()[place].candidate);
    board.devices += static_cast<uint32_t>(drivers.DevicesOf(place).count);
    board.gpus += drivers.platforms()[place].gpus;
  }
  if (layers.empty()) layers.SetBottom(bottom);
  for (; index < board.suspects; ++index) layers.Add(take_library(), board.legacy_layers);
  __atomic_store_n(&board.finished, 1, __ATOMIC_RELEASE);
}

}  // namespace switchyard
