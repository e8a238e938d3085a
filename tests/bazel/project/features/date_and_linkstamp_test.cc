#include <string>

const char* StampedTarget();

int main() {
  if (std::string(__DATE__ __TIME__ __TIMESTAMP__) != "redactedredactedredacted") return 1;
  return std::string(StampedTarget()).find("date_and_linkstamp_test") == std::string::npos ? 2 : 0;
}
