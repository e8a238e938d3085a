// Splits, joins, searches and escapes standard strings for cldoctor. Splitting and escaping use the
// loader's own functions, so both treat text in the same way.

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

Strings Split(std::string_view list, char separator) {
  Strings items;
  for (std::string_view item; TakeItem(list, separator, item);) items.emplace_back(item);
  return items;
}

std::string Join(const Strings& items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) {
    if (&item != items.data()) text += separator;
    text += item;
  }
  return text;
}

bool Contains(const Strings& items, std::string_view item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

void AddOnce(Strings& items, const std::string& item) {
  if (!Contains(items, item)) items.push_back(item);
}

std::string Printable(std::string_view text) {
  Text printable;
  AppendPrintable(text, printable);
  return ToString(printable);
}

std::string Count(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace switchyard::doctor
