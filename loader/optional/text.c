// Appends strings to a fixed buffer. A string that does not fit is cut at the boundary of a UTF-8
// character.

#include "loader/optional/text.h"

#include <string.h>

SwitchyardText SwitchyardStartText(char* buffer, size_t size) {
  const SwitchyardText text = {buffer, size - 1};
  *buffer = '\0';
  return text;
}

void SwitchyardAppend(SwitchyardText* text, const char* part) {
  size_t length = strlen(part);
  if (length > text->room) {
    length = text->room;
    while (length != 0 && ((unsigned char)part[length] & 0xC0) == 0x80) --length;
  }
  memcpy(text->end, part, length);
  text->end += length;
  text->room -= length;
  *text->end = '\0';
}
