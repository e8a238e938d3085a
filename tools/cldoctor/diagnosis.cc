#include "tools/cldoctor/diagnosis.h"

namespace switchyard::doctor {
namespace {

Selection FirstOf(const Selection& all, size_t count) {
  Selection first;
  for (size_t index = 0; index < count; ++index) first.Append(all[index]);
  return first;
}

Selection Only(std::initializer_list<Candidate*> candidates) {
  Selection selection;
  for (Candidate* candidate : candidates) selection.Append(candidate);
  return selection;
}

// Tries one kind of candidate: drivers, or else layers on top of the drivers that survived.
class Trial {
 public:
  Trial(const Selection* drivers_below, unsigned timeout_seconds, Diagnosis& diagnosis)
      : drivers_below_(drivers_below), timeout_seconds_(timeout_seconds), diagnosis_(diagnosis) {}

  // Gives every candidate its outcome, and returns those that can be loaded together.
  Selection Run(Search& search) {
    Selection survivors = TryEachAlone(search);
    while (!survivors.empty()) {
      ProbeResult together = Try(survivors);
      if (together.survival.ok()) {
        for (size_t index = 0; index < survivors.size(); ++index) {
          survivors[index]->outcome = std::move(together.outcomes[FirstOutcome() + index]);
        }
        diagnosis_.platforms = std::move(together.platforms);
        break;
      }
      Candidate** culprit = &survivors[BlameOne(survivors, std::move(together.survival))];
      std::move(culprit + 1, survivors.end(), culprit);
      survivors.RemoveLast();
    }
    return survivors;
  }

 private:
  size_t FirstOutcome() const { return drivers_below_ != nullptr ? drivers_below_->size() : 0; }

  ProbeResult Try(const Selection& selection) const {
    return drivers_below_ != nullptr ? Probe(*drivers_below_, selection, timeout_seconds_)
                                     : Probe(selection, {}, timeout_seconds_);
  }

  Selection TryEachAlone(Search& search) {
    Selection survivors;
    const Candidate* previous = nullptr;
    for (Candidate& candidate : search.candidates) {
      candidate.YieldTo(std::exchange(previous, &candidate));
      if (!candidate.outcome.ok()) continue;
      ProbeResult alone = Try(Only({&candidate}));
      if (!alone.survival.ok()) {
        candidate.outcome = std::move(alone.survival);
        continue;
      }
      candidate.outcome = std::move(alone.outcomes[FirstOutcome()]);
      // Even a library that is turned down has been in the process, and may upset another.
      survivors.Append(&candidate);
      const auto is_empty = [](const PlatformReport& platform) { return platform.devices.empty(); };
      if (drivers_below_ == nullptr && std::ranges::all_of(alone.platforms, is_empty)) {
        diagnosis_.without_devices.Append(&candidate);
      }
    }
    return survivors;
  }

  // Finds the shortest failing start of the list, and then the partner of its last member, whose
  // index it gives.
  size_t BlameOne(const Selection& failing, Outcome failure) {
    size_t works = 1;
    size_t fails = failing.size();
    while (fails > works + 1) {
      const size_t middle = (works + fails) / 2;
      Outcome survival = Try(FirstOf(failing, middle)).survival;
      (survival.ok() ? works : fails) = middle;
      if (!survival.ok()) failure = std::move(survival);
    }
    Candidate* second = failing[fails - 1];
    const Candidate* first = fails == 2 ? failing[0] : nullptr;
    for (size_t index = 0; first == nullptr && index + 1 < fails; ++index) {
      if (!Try(Only({failing[index], second})).survival.ok()) first = failing[index];
    }
    const std::string_view partner = first != nullptr ? first->ShortName() : "those before it";
    second->outcome = {failure.verdict,
                       Format("only together with %: %", {partner, failure.detail})};
    diagnosis_.conflicts.Append({first, second});
    return fails - 1;
  }

  const Selection* drivers_below_;
  unsigned timeout_seconds_;
  Diagnosis& diagnosis_;
};

}  // namespace

size_t Diagnosis::UsableDevices() const {
  size_t count = 0;
  for (const PlatformReport& platform : platforms) {
    count += std::ranges::count_if(platform.devices, &DeviceReport::available);
  }
  return count;
}

Diagnosis Diagnose(unsigned timeout_seconds) {
  Diagnosis diagnosis;
  diagnosis.loader = ProbeSystemLoader(timeout_seconds);
  // The prefix that counts is that of the Switchyard that programs get. Failing that, it is ours.
  FindDrivers(diagnosis.settings, diagnosis.drivers,
              diagnosis.loader.IsOurs() ? &diagnosis.loader.path : nullptr);
  FindLayers(diagnosis.settings, diagnosis.layers);
  const Selection drivers = Trial(nullptr, timeout_seconds, diagnosis).Run(diagnosis.drivers);
  Trial(&drivers, timeout_seconds, diagnosis).Run(diagnosis.layers);
  return diagnosis;
}

}  // namespace switchyard::doctor
