// Encodes suspects, and keeps them as files in the user's state folder. A mark file has the same
// format as a suspect's file, so renaming an abandoned mark file turns it into a suspect.

#include "loader/guard/suspects.h"

#include "loader/base/limits.h"
#include "loader/base/strings.h"
#include "loader/os/fingerprints.h"
#include "loader/os/process.h"
#include "loader/os/state_files.h"
#include "loader/state/fields.h"

namespace switchyard {
namespace {

constexpr char kFormat[] = "Switchyard suspect 1";
constexpr char kMark[] = "mark-";
constexpr char kSuspect[] = "suspect-";
constexpr char kHistory[] = "history-";

}  // namespace

Suspect Suspect::Decode(std::string_view bytes) {
  const auto take = [&] { return TakeUntil(bytes, '\0'); };
  if (take() != kFormat) return {};
  Suspect suspect = {Text(take()), Text(take()), Text(take())};
  // The key is validated because it becomes a part of a file's name.
  if (!IsDigest(suspect.program_key) || !ParseNumber(take(), suspect.ended_runs)) return {};
  suspect.failure_text = Text(take());
  suspect.timed_out = take() == "1";
  return suspect;
}

Text Suspect::Encode() const {
  Text bytes = EncodeProgram();
  AppendLibrary(library, ended_runs, failure_text, timed_out, bytes);
  return bytes;
}

Text Suspect::EncodeProgram() const {
  Text bytes;
  AppendFields({kFormat, program_key, program}, bytes);
  return bytes;
}

void Suspect::AppendLibrary(std::string_view library, unsigned ended_runs,
                            std::string_view failure_text, bool timed_out, Text& bytes) {
  AppendFields({library, ended_runs, failure_text, timed_out}, bytes);
}

Text ProgramKey() {
  Text identity;
  AppendFields({os::ProgramPath(), os::ScriptArgument()}, identity);
  os::AppendLoadedLibrariesFingerprint(identity);
  return DigestOf(identity);
}

SuspectStore::SuspectStore(StateFolder folder) : folder_(std::move(folder)) {
  if (!folder_.usable()) return;
  Text fingerprint;
  os::AppendMachineFingerprint(fingerprint);
  machine_ = DigestOf(fingerprint);
}

Text SuspectStore::MarkPathPrefix() const {
  return folder_.PathOf(Format("{}{}-", {kMark, machine_}));
}

Text SuspectStore::NameOf(const Suspect& suspect, bool is_history) const {
  return Format("{}{}-{}-{}", {is_history ? kHistory : kSuspect, machine_, suspect.program_key,
                               DigestOf(suspect.library)});
}

// A mark file that is still locked is left alone, however old it is. Another machine's mark file is
// never read, and is removed only if the folder has too many mark files.
void SuspectStore::CollectMark(const Text& name, bool has_too_many_marks) const {
  const bool is_from_this_machine = StartsWith(Tail(name, std::size(kMark) - 1), machine_);
  if ((!is_from_this_machine && !has_too_many_marks) || os::IsHeld(folder_.PathOf(name))) return;
  const Suspect suspect = is_from_this_machine ? Suspect::Decode(folder_.Read(name)) : Suspect();
  // Renaming fails if the file's owner has just removed it, or if another process has collected it.
  if (suspect.library.empty() || !folder_.Rename(name, NameOf(suspect, /*is_history=*/false))) {
    folder_.Remove(name);
  }
}

Vector<Suspect> SuspectStore::Collect(std::string_view program_key) const {
  Vector<Text> names = folder_.List("");
  const auto is_mark = [](const Text& name) { return StartsWith(name, kMark); };
  if (const size_t marks = std::ranges::count_if(names, is_mark); marks != 0) {
    for (const Text& name : names) {
      if (is_mark(name)) CollectMark(name, /*has_too_many_marks=*/marks > kMaxStateFiles);
    }
    names = folder_.List("");
  }

  Vector<Suspect> suspects;
  for (const Text& name : names) {
    const bool is_history = StartsWith(name, kHistory);
    if (!is_history && !StartsWith(name, kSuspect)) continue;
    std::string_view key = Tail(name, name.view().find('-') + 1);
    if (TakeUntil(key, '-') != machine_.view() || (is_history && !StartsWith(key, program_key))) {
      continue;
    }
    Suspect suspect = Suspect::Decode(folder_.Read(name));
    suspect.is_history = is_history;
    if (!suspect.library.empty()) suspects.Append(std::move(suspect));
  }
  return suspects;
}

void SuspectStore::SaveAsSuspect(const Suspect& suspect) const {
  if (folder_.Write(NameOf(suspect, /*is_history=*/false), suspect.Encode())) {
    folder_.Remove(NameOf(suspect, /*is_history=*/true));
  }
}

void SuspectStore::MoveToHistory(const Suspect& suspect) const {
  folder_.Rename(NameOf(suspect, /*is_history=*/false), NameOf(suspect, /*is_history=*/true));
}

void SuspectStore::Remove(const Suspect& suspect) const {
  folder_.Remove(NameOf(suspect, suspect.is_history));
}

}  // namespace switchyard
