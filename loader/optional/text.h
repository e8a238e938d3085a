// Declares a string that grows within a fixed buffer. The optional library builds its path and its
// report with it.

#ifndef SWITCHYARD_LOADER_OPTIONAL_TEXT_H_
#define SWITCHYARD_LOADER_OPTIONAL_TEXT_H_

#include <stddef.h>

#include "loader/base/compiler.h"

typedef struct {
  char* end;    // At the terminating zero.
  size_t room;  // The bytes that can still be added.
} SwitchyardText;

SWITCHYARD_BEGIN_HIDDEN

// Makes `buffer` an empty string. `size` is at least 1.
SwitchyardText SwitchyardStartText(char* buffer, size_t size);

// Adds as much of `part` as fits, without splitting a UTF-8 character.
void SwitchyardAppend(SwitchyardText* text, const char* part);

SWITCHYARD_END_HIDDEN

#endif  // SWITCHYARD_LOADER_OPTIONAL_TEXT_H_
