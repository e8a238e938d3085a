// Stores all that the guard remembers between runs. A suspect is a driver or layer inside which a
// program ended, or which a program had to skip. Being a suspect only causes a library to be tested
// in a helper process.
//
// Each file's name holds the file's kind and a digest of the machine's identity, so machines that
// share a folder never read each other's files.
//
//   mark-MACHINE-PROCESS              is locked by a process while it is inside the library
//   suspect-MACHINE-PROGRAM-LIBRARY   makes every program test the library
//   history-MACHINE-PROGRAM-LIBRARY   makes only that program test it; it worked for another

#ifndef SWITCHYARD_LOADER_GUARD_SUSPECTS_H_
#define SWITCHYARD_LOADER_GUARD_SUSPECTS_H_

#include <string_view>

#include "loader/base/load_status.h"
#include "loader/base/text.h"
#include "loader/base/vector.h"
#include "loader/state/state_folder.h"

namespace switchyard {

struct Suspect {
  // The result's `library` is empty if `bytes` is not an encoded Suspect.
  static Suspect Decode(std::string_view bytes);
  Text Encode() const;

  // The two halves of Encode. They are separate because all mark files of a program share the first
  // half, which is encoded only once.
  Text EncodeProgram() const;
  static void AppendLibrary(std::string_view library, unsigned ended_runs,
                            std::string_view failure_text, bool timed_out, Text& bytes);

  bool WasSkipped() const { return !failure_text.empty(); }

  // Whether the program keeps ending inside a library that works in a helper process. That suggests
  // a clash with the program's own libraries.
  bool IsClash() const { return !WasSkipped() && ended_runs >= 2; }

  Text program_key;  // The result of ProgramKey in that program.
  Text program;      // The path of the program, or of its script.
  Text library;
  unsigned ended_runs = 0;  // How many runs in a row the program has ended in the library.

  // If the guard skipped the library, these two say how it failed in the helper process.
  Text failure_text;  // Such as "crashes (signal 11)".
  bool timed_out = false;

  // Whether the file's name starts with "history-". This is not encoded.
  bool is_history = false;
};

// Returns a digest that identifies this program. One interpreter runs many programs, so the digest
// covers the script and the loaded libraries as well as the program's path.
Text ProgramKey();

class SuspectStore {
 public:
  explicit SuspectStore(StateFolder folder);

  bool usable() const { return folder_.usable(); }

  // The start of the path of every mark file of this machine.
  Text MarkPathPrefix() const;

  // Turns each mark file whose process has ended into a suspect, and returns this machine's
  // suspects. If `program_key` is given, the history files of other programs are ignored.
  Vector<Suspect> Collect(std::string_view program_key = {}) const;

  void SaveAsSuspect(const Suspect& suspect) const;
  void MoveToHistory(const Suspect& suspect) const;
  void Remove(const Suspect& suspect) const;

 private:
  Text NameOf(const Suspect& suspect, bool is_history) const;
  void CollectMark(const Text& name, bool has_too_many_marks) const;

  StateFolder folder_;
  Text machine_;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_GUARD_SUSPECTS_H_
