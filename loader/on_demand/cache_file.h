// Finds, reads and writes the file of the platform cache, which lets the loader list platforms
// without loading their drivers.

#ifndef SWITCHYARD_LOADER_ON_DEMAND_CACHE_FILE_H_
#define SWITCHYARD_LOADER_ON_DEMAND_CACHE_FILE_H_

#include "loader/discovery/discovery.h"
#include "loader/settings/settings.h"
#include "loader/state/state_folder.h"

namespace switchyard::on_demand {

// The file's name holds a digest of everything that the cache depends on, such as the machine, the
// program, the drivers and the environment. So if a file of that name exists, it applies to this
// process.
class CacheFile {
 public:
  // Works out the file's name. The object stays unusable if this user has no state folder, or if
  // the digest cannot be computed.
  void Locate(const Settings& settings, const Text& loader_path, const Search& drivers);

  bool usable() const { return !name_.empty(); }
  Text path() const { return folder_.PathOf(name_); }

  // Returns an empty text if the file is missing or damaged.
  Text Read() const;
  bool Write(const Text& content) const;

  // Removes every cache file. cldoctor calls this, because its user may have repaired something
  // that the digest does not cover.
  static void RemoveAll();

 private:
  StateFolder folder_;
  Text name_;
};

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_CACHE_FILE_H_
