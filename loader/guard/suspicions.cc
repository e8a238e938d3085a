#include "loader/guard/suspicions.h"

#include "loader/base/limits.h"
#include "loader/base/strings.h"
#include "loader/os/process.h"
#include "loader/os/stamps.h"
#include "loader/os/state_files.h"
#include "loader/state/fields.h"

namespace switchyard {
namespace {

constexpr char kFormat[] = "Switchyard suspicion 1";
constexpr char kMark[] = "mark-";
constexpr char kSuspect[] = "suspect-";
constexpr char kHistory[] = "history-";

}  // namespace

Suspicion Suspicion::Decode(std::string_view bytes) {
  const auto take = [&] { return TakeUntil(bytes, '\0'); };
  if (take() != kFormat) return {};
  Suspicion suspicion = {Text(take()), Text(take()), Text(take())};
  // The key becomes a part of a file's name.
  if (!IsDigest(suspicion.program_key) || !ParseNumber(take(), suspicion.endings)) return {};
  suspicion.fate = Text(take());
  suspicion.timed_out = take() == "1";
  return suspicion;
}

Text Suspicion::Encode() const {
  Text bytes = EncodeProgram();
  AppendLibrary(library, endings, fate, timed_out, bytes);
  return bytes;
}

Text Suspicion::EncodeProgram() const {
  Text bytes;
  AppendFields({kFormat, program_key, program}, bytes);
  return bytes;
}

void Suspicion::AppendLibrary(std::string_view library, unsigned endings, std::string_view fate,
                              bool timed_out, Text& bytes) {
  AppendFields({library, endings, fate, timed_out}, bytes);
}

Text ProgramKey() {
  Text identity;
  AppendFields({os::ProgramPath(), os::ScriptArgument()}, identity);
  os::AppendLoadedLibrariesStamp(identity);
  return DigestOf(identity);
}

SuspicionStore::SuspicionStore(StateFolder folder) : folder_(std::move(folder)) {
  if (!folder_.usable()) return;
  Text stamp;
  os::AppendMachineStamp(stamp);
  machine_ = DigestOf(stamp);
}

Text SuspicionStore::MarkPathPrefix() const {
  return folder_.PathOf(Format("{}{}-", {kMark, machine_}));
}

Text SuspicionStore::NameOf(const Suspicion& suspicion, bool is_history) const {
  return Format("{}{}-{}-{}", {is_history ? kHistory : kSuspect, machine_, suspicion.program_key,
                               DigestOf(suspicion.library)});
}

// A mark that is still held means nothing, however old it is.
void SuspicionStore::CollectMark(const Text& name, bool is_crowded) const {
  const bool is_from_here = StartsWith(Tail(name, std::size(kMark) - 1), machine_);
  if ((!is_from_here && !is_crowded) || os::IsHeld(folder_.PathOf(name))) return;
  const Suspicion suspicion = is_from_here ? Suspicion::Decode(folder_.Read(name)) : Suspicion();
  // Renaming fails if the holder has just removed its mark, or another process has collected it.
  if (suspicion.library.empty() || !folder_.Rename(name, NameOf(suspicion, /*is_history=*/false))) {
    folder_.Remove(name);
  }
}

Vector<Suspicion> SuspicionStore::Collect(std::string_view program_key) const {
  Vector<Text> names = folder_.List("");
  const auto is_mark = [](const Text& name) { return StartsWith(name, kMark); };
  if (const size_t marks = std::ranges::count_if(names, is_mark); marks != 0) {
    for (const Text& name : names) {
      if (is_mark(name)) CollectMark(name, /*is_crowded=*/marks > kMaxStateFiles);
    }
    names = folder_.List("");
  }

  Vector<Suspicion> suspicions;
  for (const Text& name : names) {
    const bool is_history = StartsWith(name, kHistory);
    if (!is_history && !StartsWith(name, kSuspect)) continue;
    std::string_view key = Tail(name, name.view().find('-') + 1);
    if (TakeUntil(key, '-') != machine_.view() || (is_history && !StartsWith(key, program_key))) {
      continue;
    }
    Suspicion suspicion = Suspicion::Decode(folder_.Read(name));
    suspicion.is_history = is_history;
    if (!suspicion.library.empty()) suspicions.Append(std::move(suspicion));
  }
  return suspicions;
}

void SuspicionStore::SaveAsSuspect(const Suspicion& suspicion) const {
  if (folder_.Write(NameOf(suspicion, /*is_history=*/false), suspicion.Encode())) {
    folder_.Remove(NameOf(suspicion, /*is_history=*/true));
  }
}

void SuspicionStore::MakeHistory(const Suspicion& suspicion) const {
  folder_.Rename(NameOf(suspicion, /*is_history=*/false), NameOf(suspicion, /*is_history=*/true));
}

void SuspicionStore::Remove(const Suspicion& suspicion) const {
  folder_.Remove(NameOf(suspicion, suspicion.is_history));
}

}  // namespace switchyard
