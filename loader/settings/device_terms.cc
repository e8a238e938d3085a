#include "loader/settings/device_terms.h"

#include "loader/base/strings.h"
#include "loader/settings/patterns.h"

namespace switchyard {
namespace {

constexpr unsigned kAnyNumber = UINT_MAX;

bool TakeRemoval(std::string_view& term) {
  if (!StartsWith(term, "!")) return false;
  term = Trim(Tail(term, 1));
  return true;
}

// Zero if the term names no type.
cl_device_type TypeNamedBy(std::string_view term) {
  if (EqualsIgnoringCase(term, "gpu")) return CL_DEVICE_TYPE_GPU;
  if (EqualsIgnoringCase(term, "cpu")) return CL_DEVICE_TYPE_CPU;
  return EqualsIgnoringCase(term, "accelerator") ? CL_DEVICE_TYPE_ACCELERATOR : 0;
}

bool ParseNumberOrStar(std::string_view text, unsigned& number) {
  number = kAnyNumber;
  return Trim(text) == "*" || ParseNumber(Trim(text), number);
}

// Names hold colons too, as in gfx90a:xnack-, so both sides must be numbers.
bool ParseNumbers(std::string_view term, unsigned& platform, unsigned& device) {
  const std::string_view first = TakeUntil(term, ':');
  return ParseNumberOrStar(first, platform) && ParseNumberOrStar(term, device);
}

bool Matches(std::string_view term, const DeviceFacts& device) {
  if (const cl_device_type type = TypeNamedBy(term)) return (device.type & type) != 0;
  if (unsigned platform = 0, number = 0; ParseNumbers(term, platform, number)) {
    return (platform == kAnyNumber || platform == device.platform_number) &&
           (number == kAnyNumber || number == device.number);
  }
  // A device may have no name, and some drivers pad theirs with blanks.
  return term == "*" || MatchesPattern(term, Trim(device.name));
}

}  // namespace

bool IsNameTerm(std::string_view term) {
  unsigned unused = 0;
  return TypeNamedBy(term) == 0 && !ParseNumbers(term, unused, unused);
}

const char* CheckDeviceTerms(std::string_view terms) {
  for (std::string_view term; TakeItem(terms, ',', term);) {
    TakeRemoval(term);
    if (term.empty() || StartsWith(term, "!")) return "one term must follow each !";
    unsigned unused = 0;
    if (IsNameTerm(term) && ParseNumber(Trim(TakeUntil(term, ':')), unused)) {
      return "a device's number has the form PLATFORM:DEVICE, such as 0:1 or 0:*";
    }
  }
  return nullptr;
}

unsigned RankOf(const DeviceFacts& device, std::string_view terms) {
  unsigned rank = kHiddenRank;
  unsigned adding_terms = 0;
  for (std::string_view term; TakeItem(terms, ',', term);) {
    if (TakeRemoval(term)) {
      if (Matches(term, device)) return kHiddenRank;
      continue;
    }
    if (rank == kHiddenRank && Matches(term, device)) rank = adding_terms;
    ++adding_terms;
  }
  return adding_terms == 0 ? 0 : rank;
}

}  // namespace switchyard
