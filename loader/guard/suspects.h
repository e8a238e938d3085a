// All that the guard remembers. A suspicion says that a program ended inside a driver or layer, or
// had to go on without it. It is only ever a reason to try that library in a helper.
//
// A file's name has its kind and a digest of the machine, so machines that share a folder never
// read each other's files.
//
//   mark-MACHINE-PROCESS              held by a process while it is inside the library
//   suspect-MACHINE-PROGRAM-LIBRARY   makes every program try the library
//   history-MACHINE-PROGRAM-LIBRARY   makes only that program try it, since it worked for another
#ifndef SWITCHYARD_LOADER_GUARD_SUSPECTS_H_
#define SWITCHYARD_LOADER_GUARD_SUSPECTS_H_

#include <string_view>

#include "loader/base/load_status.h"
#include "loader/base/text.h"
#include "loader/base/vector.h"
#include "loader/state/state_folder.h"

namespace switchyard {

struct Suspect {
  // The library is empty if the bytes are no suspicion.
  static Suspect Decode(std::string_view bytes);
  Text Encode() const;

  // The two halves of Encode. A mark keeps the first, which is the same for all of a program's.
  Text EncodeProgram() const;
  static void AppendLibrary(std::string_view library, unsigned endings, std::string_view fate,
                            bool timed_out, Text& bytes);

  bool WasSkipped() const { return !fate.empty(); }

  // Whether the program keeps ending in a library that works in a helper.
  bool IsClash() const { return !WasSkipped() && endings >= 2; }

  Text program_key;  // As from ProgramKey.
  Text program;      // Its path, or its script's.
  Text library;
  unsigned endings = 0;  // How many runs in a row the program has ended in the library.

  // These two say what the library did in the helper, if the program went on without it.
  Text fate;  // Such as "crashes (signal 11)".
  bool timed_out = false;

  bool is_history = false;  // This comes from the file's name.
};

// One interpreter runs many programs. The key tells them apart by their scripts and libraries.
Text ProgramKey();

class SuspectStore {
 public:
  explicit SuspectStore(StateFolder folder);

  bool usable() const { return folder_.usable(); }

  // How the path of each of this machine's marks begins.
  Text MarkPathPrefix() const;

  // Turns each mark that has lost its holder into a suspect, and gives this machine's suspicions.
  // With a key, it leaves out the history of other programs.
  Vector<Suspect> Collect(std::string_view program_key = {}) const;

  void SaveAsSuspect(const Suspect& suspect) const;
  void MakeHistory(const Suspect& suspect) const;
  void Remove(const Suspect& suspect) const;

 private:
  Text NameOf(const Suspect& suspect, bool is_history) const;
  void CollectMark(const Text& name, bool is_crowded) const;

  StateFolder folder_;
  Text machine_;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_GUARD_SUSPECTS_H_
