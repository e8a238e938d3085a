// Reads a mock's script, which says how the mock behaves. The script is a file beside the mock
// library, and each line is KEY or KEY=VALUE. A test copies one mock library as often as it needs,
// with a script for each copy.

#ifndef SWITCHYARD_TESTS_MOCKS_SCRIPT_H_
#define SWITCHYARD_TESTS_MOCKS_SCRIPT_H_

namespace switchyard::mock {

void ReadScript();

const char* Option(const char* key, const char* otherwise = nullptr);
inline bool Has(const char* key) { return Option(key) != nullptr; }
int Number(const char* key, int otherwise = 0);

// Prints "NAME: event" if the script says "talk".
void Tell(const char* event);

// Whether the mock misbehaves in this process. With "bad_loads=N" it misbehaves only in its first N
// loads, which it counts in the file that "diary" names. "only_in_helper", "only_with_variable" and
// "only_with_library" each limit it to certain processes. It never misbehaves while the working
// folder has a file called "calm".
bool ShouldMisbehave();

// Performs the action that is the value of the script's `key`. The value $NAME takes the action
// from that environment variable. With "calm_steps=N", the first N such calls do nothing. Actions:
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
