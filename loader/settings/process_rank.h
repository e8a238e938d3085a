// This header gives the rank of this process among the processes that a parallel job runs on this
// machine. Terms of OCL_ICD_DEVICES such as gpu:rank use the rank.

#ifndef SWITCHYARD_LOADER_SETTINGS_PROCESS_RANK_H_
#define SWITCHYARD_LOADER_SETTINGS_PROCESS_RANK_H_

#include "loader/base/text.h"

namespace switchyard {

struct ProcessRank {
  unsigned number = 0;             // kMalformedProcessRank if the value is not a whole number.
  const char* variable = nullptr;  // The variable that gave the rank. Null if none is set.
  Text value;
};

ProcessRank ReadProcessRank();

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_PROCESS_RANK_H_
