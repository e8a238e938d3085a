// What the loader needs to keep small files for a user. All of it may fail, and then does nothing.

#ifndef SWITCHYARD_LOADER_OS_RECORDS_H_
#define SWITCHYARD_LOADER_OS_RECORDS_H_

#include <string_view>

#include "loader/base/text.h"

namespace switchyard::os {

// Each is empty if the user has none, and need not exist yet.
Text RuntimeFolder();  // For what need not outlast the login.
Text StateFolder();

// Whether it exists, and only this user can write in it.
bool IsOwnFolder(const Text& path);

// Makes it, but only inside a folder that belongs to this user.
enum class Parents : bool { kMustExist, kAreMade };
bool MakeOwnFolder(const Text& path, Parents parents);

bool WriteNewFile(const Text& path, std::string_view content);
bool RenameFile(const Text& from, const Text& to);
void RemoveFile(const Text& path);

// Creates an empty file, and holds it until the process ends or releases it. Null on failure.
void* CreateHeldFile(const Text& path);
void ReleaseHeldFile(void* hold);

// Whether such a file has lost its holder, or was made more than `seconds` ago.
bool IsAbandoned(const Text& path, unsigned seconds);

// These append bytes that change whenever their subject does.
void AppendLibraryStamp(const char* name, Text& stamp);  // A path, or a name to be searched for.
void AppendBootStamp(Text& stamp);
void AppendUserStamp(Text& stamp);    // With the groups.
void AppendDeviceStamp(Text& stamp);  // The nodes of GPUs and accelerators, and who may open them.

// The program, and where libraries come from.
void AppendProgramStamp(Text& stamp);

// What a child shares with this process, and a driver could clash with.
void AppendLoadedLibraries(Text& stamp);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_RECORDS_H_
