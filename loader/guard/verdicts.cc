#include "loader/guard/verdicts.h"

#include "loader/base/strings.h"
#include "loader/os/records.h"

namespace switchyard {
namespace {

constexpr char kFormat[] = "Switchyard verdict 1";

Text TakeField(std::string_view& fields) { return Text(TakeUntil(fields, '\0')); }

}  // namespace

Text Hold::Describe() const {
  Text text(verdict == Verdict::kTimedOut ? "hangs" : "crashes");
  if (!ending.empty()) text.AppendFormat(" ({})", {ending});
  if (only_with_others) text.Append(" together with another driver or layer");
  return text;
}

Text ProgramVerdict::Encode() const {
  Text fields;
  AppendFields({program, circumstances}, fields);
  for (const Hold& hold : holds) {
    AppendFields(
        {hold.library, hold.stamp, NameOf(hold.verdict), hold.only_with_others, hold.ending},
        fields);
  }
  return fields;
}

ProgramVerdict ProgramVerdict::Decode(std::string_view fields) {
  ProgramVerdict verdict = {TakeField(fields), TakeField(fields)};
  while (!fields.empty()) {
    Hold hold = {TakeField(fields), TakeField(fields)};
    const bool hangs = TakeUntil(fields, '\0') == NameOf(Verdict::kTimedOut);
    hold.verdict = hangs ? Verdict::kTimedOut : Verdict::kCrashed;
    hold.only_with_others = TakeUntil(fields, '\0') == "1";
    hold.ending = TakeField(fields);
    // Short of memory, a verdict that has lost a hold must not pass for a current one.
    if (hold.library.empty() || verdict.holds.Append(std::move(hold)) == nullptr) {
      verdict.circumstances.Truncate(0);
    }
  }
  return verdict;
}

Text StampOf(const Text& library) {
  Text stamp;
  os::AppendLibraryStamp(library.c_str(), stamp);
  return stamp;
}

VerdictStore::VerdictStore() : RecordStore(os::StateFolder(), "verdict-") {}

ProgramVerdict VerdictStore::Load(std::string_view key) const {
  return ProgramVerdict::Decode(Read(key, kFormat));
}

bool VerdictStore::Save(const ProgramVerdict& verdict) const {
  return Write(KeyOf(verdict.program), kFormat, verdict.Encode());
}

}  // namespace switchyard
