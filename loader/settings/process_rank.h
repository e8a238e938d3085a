// The rank of this process among those that a parallel job has on this node.

#ifndef SWITCHYARD_LOADER_SETTINGS_PROCESS_RANK_H_
#define SWITCHYARD_LOADER_SETTINGS_PROCESS_RANK_H_

#include "loader/base/text.h"

namespace switchyard {

struct ProcessRank {
  unsigned number = 0;             // kMalformedProcessRank if the value is no whole number.
  const char* variable = nullptr;  // Null if no launcher has set one.
  Text value;
};

ProcessRank ReadProcessRank();

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_PROCESS_RANK_H_
