#ifndef SWITCHYARD_TOOLS_SUPPORT_JSON_H_
#define SWITCHYARD_TOOLS_SUPPORT_JSON_H_

#include <string_view>

#include "loader/base/text.h"

namespace switchyard {

// Appends any bytes as a valid JSON string that is also safe to show on a terminal. Bytes that are
// not UTF-8 become U+FFFD.
void AppendJsonString(std::string_view text, Text& out);

// Writes nested JSON, indented by two.
class JsonWriter {
 public:
  // `bracket` is '{' or '['. Inside an object, `key` names the member.
  void Open(char bracket, const char* key = nullptr);
  void Close(char bracket);
  void String(const char* key, std::string_view value);

  // A number, true, false or null.
  void Literal(const char* key, Piece value);

  const Text& text() const { return text_; }

 private:
  void StartValue(const char* key);
  void NewLine();

  Text text_;
  int depth_ = 0;
  bool first_ = true;
};

}  // namespace switchyard

#endif  // SWITCHYARD_TOOLS_SUPPORT_JSON_H_
