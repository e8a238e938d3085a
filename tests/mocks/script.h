// How a mock behaves: the lines of a file beside it, each KEY or KEY=VALUE. A test copies one
// mock library as often as it needs, with a script for each copy.

#ifndef SWITCHYARD_TESTS_MOCKS_SCRIPT_H_
#define SWITCHYARD_TESTS_MOCKS_SCRIPT_H_

namespace switchyard::mock {

void ReadScript();

const char* Option(const char* key, const char* otherwise = nullptr);
inline bool Has(const char* key) { return Option(key) != nullptr; }
int Number(const char* key, int otherwise = 0);

// Prints "NAME: event" if the script says "talk".
void Tell(const char* event);

// Whether the mock does its mischief in this process. The script may limit that to its first
// "bad_loads" loads, which it counts in its "diary", or to a child of the guard. It does none
// while the working folder has a file called "calm".
bool IsInBadMood();

// Does what the script's `key` says: crash, abort, hang, exit, tidy_exit (with exit handlers),
// pause, slow, interrupt (raise SIGINT), or escape (call the program's Escape).
void Misbehave(const char* key);

}  // namespace switchyard::mock

#endif  // SWITCHYARD_TESTS_MOCKS_SCRIPT_H_
