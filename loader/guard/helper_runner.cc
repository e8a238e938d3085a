// Encodes the guard's request to a helper process, waits for that process, and turns its answer and
// exit status into a HelperResult.

#include "loader/guard/helper_runner.h"

#include "loader/base/log.h"
#include "loader/helper/supervisor.h"
#include "loader/os/process.h"

namespace switchyard::guard {
namespace {

using helper::Kind;

// This is room for a few messages about each candidate and platform, even at the limits on their
// numbers.
constexpr uint32_t kAnswerCapacity = 256 * 1024;

constexpr uint64_t kMicrosecondsInSecond = 1'000'000;
constexpr uint32_t kSecondsUntilNotice = 10;

// The helper process may be waiting for something that this program holds, such as a GPU that
// admits one process at a time. So even with no timeout, the loader stops waiting after this long
// and loads the driver itself.
constexpr uint32_t kLongestWaitSeconds = 60;

// How long the helper process may take to send its first message. This is separate from the
// timeout, because no driver is at fault if a process is slow to start.
constexpr uint32_t kSecondsUntilFirstMessage = 20;

}  // namespace

Text HelperRunner::RequestFor(const LibrarySet& library_set) const {
  Text request;
  helper::AppendMessage(
      Kind::kOptions,
      {options_.skips_extension_query, options_.uses_legacy_layer_init, options_.sorts_platforms,
       options_.fills_cache, options_.default_platform, options_.device_terms},
      request);
  const Candidate* previous = nullptr;
  for (const size_t index : library_set) {
    const Candidate& candidate = *libraries_[index].candidate;
    const bool follows_its_first_choice = previous != nullptr && previous + 1 == &candidate;
    helper::AppendMessage(libraries_[index].is_layer ? Kind::kLayer : Kind::kDriver,
                          {candidate.library, candidate.stays_first,
                           candidate.is_fallback && follows_its_first_choice},
                          request);
    previous = &candidate;
  }
  return request;
}

StartOptions ReadRequest(std::string_view request, Candidates& candidates) {
  StartOptions options;
  for (helper::Message message; TakeMessage(request, message);) {
    if (message.kind == Kind::kOptions) {
      options = {message.Flag(0),
                 message.Flag(1),
                 message.Flag(2),
                 message.Flag(3),
                 static_cast<unsigned>(message.Number(4)),
                 message.values[5]};
      continue;
    }
    Search& search = message.kind == Kind::kLayer ? candidates.layers : candidates.drivers;
    search.candidates.Append({.library = Text(message.values[0]),
                              .stays_first = message.Flag(1),
                              .is_fallback = message.Flag(2)});
  }
  return options;
}

// The result's kind is kStopped if the helper process has entered a library and has not finished.
HelperResult HelperRunner::ReadAnswer(std::string_view answer,
                                      const LibrarySet& library_set) const {
  const auto is_driver = [&](size_t index) { return !libraries_[index].is_layer; };
  const size_t drivers = std::ranges::count_if(library_set, is_driver);
  HelperResult result;
  for (helper::Message message; TakeMessage(answer, message);) {
    if (message.kind == Kind::kEnter) {
      const size_t position =
          static_cast<size_t>(message.Number(0)) + (message.Flag(1) ? drivers : 0);
      // A driver in the helper process may have corrupted the answer.
      if (position >= library_set.size()) return {};
      result.kind = HelperResult::Kind::kStopped;
      result.last_entered = library_set[position];
    } else if (message.kind == Kind::kCounts) {
      ++result.platforms;
      result.gpus += static_cast<size_t>(message.Number(0));
      result.devices += static_cast<size_t>(message.Number(1));
      if (message.Flag(2)) result.device_query_failed = true;
    } else if (message.kind == Kind::kEnd) {
      result.kind = HelperResult::Kind::kPassed;
    }
  }
  return result;
}

void HelperRunner::WarnOfSlowLibrary(const HelperResult& progress) {
  if (progress.kind != HelperResult::Kind::kStopped) return;
  has_warned_of_slow_library_ = true;
  WarnUser(Format("OpenCL is waiting for {} to start. If it never does, run cldoctor.",
                  {libraries_[progress.last_entered].DisplayName()}));
}

HelperResult HelperRunner::Test(const LibrarySet& library_set, uint32_t timeout_seconds) {
  helper::Supervisor helper;
  if (!helper.Start(command_, RequestFor(library_set), kAnswerCapacity)) {
    Log(LogLevel::kWarn, "the guard cannot start its helper process: {}", {helper.error()});
    return {};
  }
  const auto is_silent_for = [&](uint32_t seconds) {
    return helper.silent_microseconds() >= seconds * kMicrosecondsInSecond;
  };
  const uint32_t timeout = timeout_seconds != 0 ? timeout_seconds : kLongestWaitSeconds;
  bool has_ended = false;
  while (!has_ended &&
         !is_silent_for(helper.answer().empty() ? kSecondsUntilFirstMessage : timeout)) {
    if (!has_warned_of_slow_library_ && is_silent_for(kSecondsUntilNotice)) {
      WarnOfSlowLibrary(ReadAnswer(helper.answer(), library_set));
    }
    has_ended = helper.Poll();
  }
  os::Ending ending = helper.Finish();

  HelperResult result = ReadAnswer(helper.answer(), library_set);
  if (result.kind == HelperResult::Kind::kPassed) return result;
  Log(LogLevel::kInfo, "the guard's helper process did not finish: {}",
      {has_ended ? ending.words.view() : "it took too long"});
  if (result.kind == HelperResult::Kind::kUnknown) return result;
  if (!has_ended) {
    result.kind =
        timeout_seconds != 0 ? HelperResult::Kind::kTimedOut : HelperResult::Kind::kUnknown;
    return result;
  }
  // A driver may call exit for a reason that exists only in a helper process. So an exit counts as
  // a crash only if this program has also ended inside that library.
  const bool exit_counts = libraries_[result.last_entered].program_ended_here;
  if (ending.kind == os::Ending::Kind::kCrashed ||
      (ending.kind == os::Ending::Kind::kExited && exit_counts)) {
    result.kind = HelperResult::Kind::kCrashed;
    result.ending = std::move(ending.words);
  }
  return result;
}

void WarnUser(std::string_view sentences) {
  Text line("switchyard: ");
  AppendPrintable(sentences, line);
  line.Append("\n");
  if (!sentences.empty()) os::WriteLogLine(line);
}

}  // namespace switchyard::guard
