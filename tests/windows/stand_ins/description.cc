#include "tests/windows/stand_ins/description.h"

#include <algorithm>
#include <cwchar>

#include "tests/mocks/system.h"

namespace switchyard::stand_in {
namespace {

constexpr int kMostBytes = 65536;

Fact facts[128];
size_t fact_count = 0;

}  // namespace

DWORD Fact::Number(size_t field) const { return std::wcstoul(fields[field], nullptr, 10); }

DWORD Fact::ToRegistryData(size_t field, DWORD type, wchar_t* out) const {
  const int size = lstrlenW(fields[field]);
  std::replace_copy(fields[field], fields[field] + size, out, L'|', L'\0');
  out[size] = out[size + 1] = L'\0';
  const int terminators = type == REG_MULTI_SZ ? 2 : 1;
  return (size + (HasQuirk(L"unterminated") ? 0 : terminators)) * sizeof(wchar_t);
}

void ReadDescription() {
  static char bytes[kMostBytes];
  static wchar_t text[kMostBytes];
  mock::ReadWhole(mock::GetVariable("PROBE_WINDOWS"), bytes, sizeof(bytes));
  MultiByteToWideChar(CP_UTF8, 0, bytes, -1, text, kMostBytes);
  size_t field = 0;
  wchar_t* start = text;
  for (wchar_t* at = text; *at != L'\0'; ++at) {
    if (*at != L'\t' && *at != L'\n') continue;
    if (field == 0) std::ranges::fill(facts[fact_count++].fields, L"");
    facts[fact_count - 1].fields[field] = start;
    field = *at == L'\t' ? field + 1 : 0;
    *at = L'\0';
    start = at + 1;
  }
}

const Fact* FindFact(const wchar_t* kind, size_t index) {
  for (size_t position = 0; position < fact_count; ++position) {
    if (facts[position].Is(0, kind) && index-- == 0) return &facts[position];
  }
  return nullptr;
}

size_t CountFacts(const wchar_t* kind) {
  return std::count_if(facts, facts + fact_count,
                       [&](const Fact& fact) { return fact.Is(0, kind); });
}

bool HasQuirk(const wchar_t* name) {
  return std::any_of(facts, facts + fact_count,
                     [&](const Fact& fact) { return fact.Is(0, L"quirk") && fact.Is(1, name); });
}

}  // namespace switchyard::stand_in
