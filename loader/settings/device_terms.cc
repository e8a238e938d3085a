// This file parses the terms of OCL_ICD_DEVICES, such as gpu:1, 0:* or pci:3b:00.0, and matches
// them against devices.

#include "loader/settings/device_terms.h"

#include <iterator>

#include "loader/base/strings.h"
#include "loader/settings/patterns.h"

namespace switchyard {
namespace {

using Kind = DeviceTerm::Kind;

constexpr struct {
  char name[12];
  cl_device_type type;
} kTypes[] = {{"gpu", CL_DEVICE_TYPE_GPU},
              {"cpu", CL_DEVICE_TYPE_CPU},
              {"accelerator", CL_DEVICE_TYPE_ACCELERATOR}};

bool ParseNumberOrStar(std::string_view text, unsigned& number) {
  number = DeviceTerm::kAny;
  return text == "*" || ParseNumber(text, number);
}

// Shifts one more hexadecimal digit into `number`.
bool AddHexDigit(char character, uint64_t& number) {
  const size_t digit = std::string_view("0123456789abcdef").find(Lower(character));
  number = number << 4 | digit;
  return digit != std::string_view::npos;
}

bool ParseHex(std::string_view text, uint32_t maximum, uint32_t& result) {
  uint64_t number = 0;
  for (const char character : text) {
    if (!AddHexDigit(character, number) || number > maximum) return false;
  }
  result = static_cast<uint32_t>(number);
  return !text.empty();
}

// The domain is optional and may be long: lspci omits it, and nvidia-smi prints it with eight
// digits.
bool ParsePciAddress(std::string_view text, uint64_t& address) {
  uint32_t domain = 0;
  uint32_t bus = 0;
  uint32_t device = 0;
  uint32_t function = 0;
  const bool has_domain = text.find(':') != text.rfind(':');
  if (has_domain && !ParseHex(TakeUntil(text, ':'), UINT32_MAX, domain)) return false;
  if (!ParseHex(TakeUntil(text, ':'), 0xff, bus) || !ParseHex(TakeUntil(text, '.'), 0x1f, device) ||
      !ParseHex(text, 7, function)) {
    return false;
  }
  address = HardwareIds::PciAddress(domain, bus, device, function);
  return true;
}

// Accepts the prefixes GPU- and MIG-, which nvidia-smi prints.
bool ParseUuid(std::string_view text, uint64_t (&uuid)[2]) {
  if (MatchesAny("GPU-*,MIG-*", text)) text = Tail(text, 4);
  size_t digits = 0;
  for (const char character : text) {
    if (character == '-') continue;
    if (digits == 32 || !AddHexDigit(character, uuid[digits / 16])) return false;
    ++digits;
  }
  return digits == 32;
}

// Parses term.text, from which any leading ! has been removed. Returns an error message, or null on
// success.
const char* ParseWithoutRemoval(DeviceTerm& term) {
  if (term.text.empty() || StartsWith(term.text, "!")) return "one term must follow each !";
  std::string_view rest = term.text;
  const std::string_view word = Trim(TakeUntil(rest, ':'));
  const bool has_colon = term.text.find(':') != std::string_view::npos;
  rest = Trim(rest);
  for (; term.type_index < std::size(kTypes); ++term.type_index) {
    if (!EqualsIgnoringCase(word, kTypes[term.type_index].name)) continue;
    term.kind = EqualsIgnoringCase(rest, "rank") ? Kind::kTypeByRank : Kind::kType;
    if (!has_colon || term.kind == Kind::kTypeByRank || ParseNumberOrStar(rest, term.number))
      return nullptr;
    return "a number or the word rank must follow the colon, as in gpu:1 or gpu:rank";
  }
  if (has_colon && EqualsIgnoringCase(word, "pci")) {
    term.kind = Kind::kPci;
    return ParsePciAddress(rest, term.ids.pci_address) ? nullptr : "the form is pci:0000:3b:00.0";
  }
  if (has_colon && EqualsIgnoringCase(word, "uuid")) {
    term.kind = Kind::kUuid;
    return ParseUuid(rest, term.ids.uuid) ? nullptr : "a UUID has 32 hexadecimal digits";
  }
  // A device's name may contain a colon, as in gfx90a:xnack-. So a term means PLATFORM:DEVICE only
  // if both sides are numbers or *.
  if (!ParseNumberOrStar(word, term.platform_number)) return nullptr;
  if (ParseNumberOrStar(rest, term.number)) {
    term.kind = Kind::kNumbers;
    return nullptr;
  }
  return word == "*" ? nullptr
                     : "a device's number has the form PLATFORM:DEVICE, such as 0:1 or 0:*";
}

bool Matches(const DeviceTerm& term, const DeviceProperties& device, const NodeInfo& node) {
  const auto is = [](unsigned wanted, unsigned number) {
    return wanted == DeviceTerm::kAny || wanted == number;
  };
  switch (term.kind) {
    case Kind::kName:
      // A device may have no name, and some drivers pad theirs with blanks.
      return term.text == "*" || MatchesPattern(term.text, Trim(device.name));
    case Kind::kNumbers:
      return is(term.platform_number, device.platform_number) && is(term.number, device.number);
    case Kind::kType:
    case Kind::kTypeByRank: {
      if ((device.type & kTypes[term.type_index].type) == 0) return false;
      const unsigned index = device.earlier.of_type[term.type_index];
      if (term.kind == Kind::kType) return is(term.number, index);
      const unsigned count = node.devices.of_type[term.type_index];
      return node.process_rank != kMalformedProcessRank && count != 0 &&
             node.process_rank % count == index;
    }
    case Kind::kPci:
      return term.ids.pci_address == device.ids.pci_address;
    case Kind::kUuid:
      return device.ids.has_uuid() && term.ids.uuid[0] == device.ids.uuid[0] &&
             term.ids.uuid[1] == device.ids.uuid[1];
    case Kind::kMalformed:
      break;
  }
  return false;
}

}  // namespace

void TypeCounts::Add(cl_device_type type) {
  for (size_t index = 0; index < std::size(kTypes); ++index) {
    if ((type & kTypes[index].type) != 0) ++of_type[index];
  }
}

DeviceTerm ParseDeviceTerm(std::string_view text) {
  DeviceTerm term = {.removes = StartsWith(text, "!")};
  term.text = Trim(Tail(text, term.removes ? 1 : 0));
  term.fault = ParseWithoutRemoval(term);
  if (term.fault != nullptr) term.kind = Kind::kMalformed;
  return term;
}

DeviceTerm FindDeviceTerm(std::string_view terms, Kind kind) {
  for (std::string_view text; TakeItem(terms, ',', text);) {
    if (const DeviceTerm term = ParseDeviceTerm(text); term.kind == kind) return term;
  }
  return {};
}

unsigned PreferenceFor(const DeviceProperties& device, const NodeInfo& node,
                       std::string_view terms) {
  unsigned preference = kHidden;
  unsigned adding_terms = 0;
  for (std::string_view text; TakeItem(terms, ',', text);) {
    const DeviceTerm term = ParseDeviceTerm(text);
    const bool matches = Matches(term, device, node);
    if (term.removes) {
      if (matches) return kHidden;
      continue;
    }
    if (preference == kHidden && matches) preference = adding_terms;
    ++adding_terms;
  }
  return adding_terms == 0 ? 0 : preference;
}

}  // namespace switchyard
