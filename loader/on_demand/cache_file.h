// The file of the platform cache, and everything that the cache depends on.
#ifndef SWITCHYARD_LOADER_ON_DEMAND_CACHE_FILE_H_
#define SWITCHYARD_LOADER_ON_DEMAND_CACHE_FILE_H_

#include "loader/discovery/discovery.h"
#include "loader/settings/settings.h"
#include "loader/state/state_folder.h"

namespace switchyard::on_demand {

// The file is named after a digest of its circumstances, so a file that is there matches.
class CacheFile {
 public:
  // It stays unusable unless this user can keep files and the circumstances can be known.
  void Locate(const Settings& settings, const Text& loader_path, const Search& drivers);

  bool usable() const { return !name_.empty(); }
  Text path() const { return folder_.PathOf(name_); }

  // Empty if there is no such file, or it is damaged.
  Text Read() const;
  bool Write(const Text& content) const;

  // For cldoctor, whose user may have mended something that no cache depends on.
  static void RemoveAll();

 private:
  StateFolder folder_;
  Text name_;
};

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_CACHE_FILE_H_
