// This file turns folders, manifests (.icd and .lay files) and library names into candidates for
// loading. It logs each search location, and enforces the limit on the number of candidates.

#include "loader/discovery/collector.h"

#include <functional>

#include "loader/base/limits.h"
#include "loader/base/log.h"
#include "loader/base/strings.h"
#include "loader/discovery/manifest.h"

namespace switchyard {
namespace {

// The manifests of one folder, in bytewise order whatever the file system or locale.
struct Listing {
  const Collector& collector;
  const Text& folder;
  Vector<Text> paths;
  size_t count = 0;

  static void Visit(std::string_view name, void* context) {
    auto& listing = *static_cast<Listing*>(context);
    if (!listing.collector.IsManifestName(name)) return;
    ++listing.count;
    Text path = os::JoinPath(listing.folder, name);
    if (path.failed()) return;
    listing.paths.InsertSorted(std::move(path), std::less<std::string_view>());
    if (listing.paths.size() > kMaxCandidates) listing.paths.RemoveLast();
  }
};

PlaceState StateOf(os::FileStatus status, size_t found) {
  if (status == os::FileStatus::kOk) return found != 0 ? PlaceState::kFound : PlaceState::kEmpty;
  return status == os::FileStatus::kAbsent ? PlaceState::kAbsent : PlaceState::kUnreadable;
}

}  // namespace

bool Collector::IsManifestName(std::string_view name) const {
  if (name.size() < ending_.size()) return false;
  const std::string_view ending = Tail(name, name.size() - ending_.size());
  return os::IsSameFileName(ending, ending_);
}

os::FileResult Collector::TryFolder(const Text& path) {
  Listing listing = {*this, path, {}};
  os::FileResult result = os::ListFolder(path.c_str(), Listing::Visit, &listing);
  if (result.status != os::FileStatus::kOk) return result;
  AddPlace(path, {}, listing.count);
  if (listing.count > kMaxCandidates) {
    search_.refused += listing.count - kMaxCandidates;
    Log(LogLevel::kError, "{}: refused {} files past the limit of {}",
        {path, listing.count - kMaxCandidates, kMaxCandidates});
  }
  for (Text& manifest : listing.paths) AddManifest(std::move(manifest));
  return result;
}

void Collector::AddFolder(const Text& path) {
  os::FileResult result = TryFolder(path);
  if (result.status != os::FileStatus::kOk) AddPlace(path, std::move(result), 0);
}

void Collector::AddPlace(std::string_view name, os::FileResult result, size_t found) {
  const PlaceState state = StateOf(result.status, found);
  if (state != PlaceState::kUnreadable) result.error.Truncate(0);
  Log(state == PlaceState::kUnreadable ? LogLevel::kWarn : LogLevel::kInfo, "searched {}: {}{}{}",
      {name, NameOf(state), result.error.empty() ? "" : ": ", result.error});
  if (search_.keeps_places) search_.places.Append({Text(name), state, std::move(result.error)});
}

void Collector::AddManifest(Text path, bool is_fallback) {
  Candidate candidate;
  if (Outcome read = ReadManifest(path, candidate.library); !read.ok())
    candidate.outcome = std::move(read);
  candidate.source = std::move(path);
  candidate.from_manifest = true;
  candidate.is_fallback = is_fallback;
  Add(std::move(candidate));
}

void Collector::AddLibrary(std::string_view source, std::string_view library) {
  Candidate candidate;
  candidate.source.Append(source);
  candidate.library.Append(library);
  Add(std::move(candidate));
}

void Collector::Add(Candidate candidate) {
  if (search_.candidates.size() == kMaxCandidates) {
    ++search_.refused;
    return Log(LogLevel::kError, "{}: refused, past the limit of {} candidates",
               {candidate.source, kMaxCandidates});
  }
  if (candidate.source.failed() || candidate.library.failed() ||
      search_.candidates.Append(std::move(candidate)) == nullptr) {
    Log(LogLevel::kError, kOutOfMemory);
  }
}

}  // namespace switchyard
