// Declares the operations on the small files that the loader keeps for a user: the guard's files
// and the platform cache. Any operation may fail, and then does nothing.

#ifndef SWITCHYARD_LOADER_OS_STATE_FILES_H_
#define SWITCHYARD_LOADER_OS_STATE_FILES_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "loader/base/text.h"

namespace switchyard::os {

// Returns the folder for the loader's files, which need not exist yet. The result is empty if the
// user has no such folder.
Text StateFolderPath();

// Whether the folder exists, and only this user can write in it.
bool IsOwnFolder(const Text& path);

// Makes the folder if it is missing, but only inside a folder that belongs to this user.
bool MakeOwnFolder(const Text& path);

bool WriteNewFile(const Text& path, std::string_view content);
bool RenameFile(const Text& from, const Text& to);

// Returns a number that is larger for a file that was written later, or zero if there is no such
// file.
uint64_t ModificationTime(const Text& path);

// A held file is a locked file, which shows other processes that its creator is alive. The lock
// lasts until it is released or the creator ends, however that happens. A forked child does not
// share the lock.
using HeldFile = void*;
inline constexpr size_t kHeldFileBytes = 4096;

// Returns null on failure.
HeldFile CreateHeldFile(const Text& path);

// Replaces the start of the file. `content` must fit in kHeldFileBytes.
void OverwriteHeldFile(HeldFile file, std::string_view content);

void ReleaseHeldFile(HeldFile file);
bool IsHeld(const Text& path);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_STATE_FILES_H_
