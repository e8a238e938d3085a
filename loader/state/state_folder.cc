// This file reads and writes the files in the loader's state folder. It writes each file under a
// temporary name and then renames it, and deletes the oldest files when there are too many.

#include "loader/state/state_folder.h"

#include "loader/base/limits.h"
#include "loader/base/strings.h"
#include "loader/os/files.h"
#include "loader/os/process.h"
#include "loader/os/state_files.h"

namespace switchyard {

StateFolder StateFolder::OpenIfPresent() {
  Text path = os::StateFolderPath();
  return os::IsOwnFolder(path) ? StateFolder(std::move(path)) : StateFolder();
}

StateFolder StateFolder::OpenOrMake() {
  Text path = os::StateFolderPath();
  return os::MakeOwnFolder(path) ? StateFolder(std::move(path)) : StateFolder();
}

Text StateFolder::PathOf(std::string_view name) const {
  return usable() && !name.empty() ? os::JoinPath(path_, name) : Text();
}

Vector<Text> StateFolder::List(std::string_view prefix) const {
  struct Listing {
    std::string_view prefix;
    Vector<Text> names;
  } listing = {prefix};
  const auto add = [](std::string_view name, void* context) {
    auto& [wanted, names] = *static_cast<Listing*>(context);
    // Only the mark files that killed processes leave behind (see guard/marks.h) can reach this
    // number. The next start-up clears more of them.
    if (!StartsWith(name, wanted) || names.size() == 16 * kMaxStateFiles) return;
    if (Text copy(name); !copy.empty()) names.Append(std::move(copy));
  };
  if (usable()) os::ListFolder(path_.c_str(), add, &listing);
  return std::move(listing.names);
}

Text StateFolder::Read(std::string_view name) const {
  Text content;
  os::ReadFile(PathOf(name).c_str(), kMaxStateFileBytes, content);
  return content;
}

bool StateFolder::Write(std::string_view name, const Text& content) const {
  if (!usable() || content.empty() || content.size() > kMaxStateFileBytes) return false;
  // The name includes the time, because containers that share the folder may have the same process
  // IDs.
  const Text draft = Format("draft-{}-{}", {os::ProcessId(), os::Microseconds()});
  MakeRoomFor(draft);
  if (!os::WriteNewFile(PathOf(draft), content)) return false;
  const bool is_in_place = Rename(draft, name);
  if (!is_in_place) Remove(draft);
  return is_in_place;
}

bool StateFolder::Rename(std::string_view from, std::string_view to) const {
  MakeRoomFor(to);
  return os::RenameFile(PathOf(from), PathOf(to));
}

void StateFolder::Remove(std::string_view name) const { os::RemoveFile(PathOf(name).c_str()); }

void StateFolder::MakeRoomFor(std::string_view name) const {
  if (name.empty()) return;
  const Vector<Text> names = List(Head(name, name.find('-') + 1));
  if (names.size() < kMaxStateFiles || os::MayExist(PathOf(name).c_str())) return;

  struct DatedName {
    uint64_t time;
    const Text* name;
  };
  const auto is_newer = [](const DatedName& left, const DatedName& right) {
    return left.time > right.time;
  };
  Vector<DatedName> newest_first;
  for (const Text& other : names) {
    newest_first.InsertSorted({os::ModificationTime(PathOf(other)), &other}, is_newer);
  }
  for (; newest_first.size() >= kMaxStateFiles; newest_first.RemoveLast()) {
    Remove(*newest_first.back().name);
  }
}

}  // namespace switchyard
