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
// "bad_loads" loads, which it counts in its "diary"; or by "only_in_helper", "only_with_variable"
// or "only_with_library". It does none while the working folder has a file called "calm".
bool IsInBadMood();

// Does what the script's `key` says, or with $NAME what that variable says. It lets the first
// "calm_steps" chances pass.
//   crash, abort, exit, hang, pause, slow
//   tidy_exit   exit, with exit handlers
//   kill        end as if the system had run out of memory
//   allocate    abort unless 64 MiB can be had
//   wait        make the file "hung", and wait while there is a file "busy"
//   interrupt   raise SIGINT
//   escape      call the program's Escape
void Misbehave(const char* key);

}  // namespace switchyard::mock

#endif  // SWITCHYARD_TESTS_MOCKS_SCRIPT_H_
