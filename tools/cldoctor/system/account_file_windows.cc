#include "loader/helper/protocol.h"
#include "loader/os/state_files.h"
#include "tools/cldoctor/system/account_file.h"

namespace switchyard::doctor {

AccountFile::AccountFile(const ScratchFolder& folder)
    : path_(JoinPath(folder.path(), "accounts")), paths_{path_} {
  if (!os::WriteNewFile(Text(path_), helper::kAccountHeading))
    throw OwnFailure(fmt::format("cannot make {}: {}", path_, LastError()));
}

AccountFile::~AccountFile() = default;

}  // namespace switchyard::doctor
