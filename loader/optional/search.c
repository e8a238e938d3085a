// Tries each candidate library in turn, and keeps the result for the life of the process.
//
// The search has no lock. A thread that waited for another thread's search could be holding the
// dynamic linker's lock, which that search needs. So threads that race each run a search, and they
// all use the first result.

#include "loader/optional/search.h"

#include "loader/optional/text.h"

static const char* Describe(SwitchyardPlace place) {
  switch (place) {
    case kBesideProgram:
      return " beside the program";
    case kInSystemFolder:
      return " in the system folder";
    case kInVendorNamespace:
      return " in the vendor's namespace";
    case kAsNamed:
      break;
  }
  return "";
}

// Returns false if the search cannot finish, because another thread is still starting a library.
static bool TryCandidates(SwitchyardSearch* search) {
  SwitchyardText path = SwitchyardStartText(search->path, sizeof(search->path));
  SwitchyardText report = SwitchyardStartText(search->report, sizeof(search->report));
  search->found = false;
  for (const SwitchyardCandidate* candidate = kSwitchyardCandidates;
       candidate->name != NULL && !search->found; ++candidate) {
    char why_not[kLongestReason];
    SwitchyardText reason = SwitchyardStartText(why_not, sizeof(why_not));
    const SwitchyardOutcome outcome =
        SwitchyardOpenLibrary(candidate, &search->library, &path, &reason);
    if (outcome == kStillStarting) return false;
    search->found = outcome == kOpened;
    SwitchyardAppend(&report, candidate->name);
    SwitchyardAppend(&report, Describe(candidate->place));
    SwitchyardAppend(&report, ": ");
    SwitchyardAppend(&report, search->found ? "opened" : why_not);
    SwitchyardAppend(&report, "\n");
  }
  return true;
}

// The address of the SwitchyardSearch that finished first, or 0. Once set, it never changes.
static uintptr_t result;

static void Search(void) {
  // The heap is used only when threads race, so a plug-in that contains this code can be unloaded
  // without a leak.
  static SwitchyardSearch first;
  static uintptr_t is_first_taken;
  SwitchyardSearch* search =
      SwitchyardAtomicReplace(&is_first_taken, 0, 1) ? &first : SwitchyardAllocate(sizeof(*search));
  if (search == NULL) return;
  const bool is_kept =
      TryCandidates(search) && SwitchyardAtomicReplace(&result, 0, (uintptr_t)search);
  if (!is_kept && search != &first) SwitchyardFree(search);
}

const SwitchyardSearch* SwitchyardSearchOnce(void) {
  if (SwitchyardAtomicLoad(&result) == 0 && !SwitchyardIsReentered()) {
    const unsigned long error = SwitchyardSaveError();
    Search();
    SwitchyardRestoreError(error);
  }
  return (const SwitchyardSearch*)SwitchyardAtomicLoad(&result);
}

bool SwitchyardFindFunction(const char* name, uintptr_t* address) {
  *address = 0;
  const SwitchyardSearch* search = SwitchyardSearchOnce();
  if (search == NULL || SwitchyardIsReentered()) return false;
  if (search->found) {
    const unsigned long error = SwitchyardSaveError();
    *address = SwitchyardFindInLibrary(&search->library, name);
    SwitchyardRestoreError(error);
  }
  return true;
}
