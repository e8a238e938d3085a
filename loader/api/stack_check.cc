// Ends the process when a stack's canary has changed. glibc has this function too, but in a symbol
// version that the library needs for nothing else, and binding that adds 1% to every start-up.

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[noreturn, gnu::visibility("hidden")]] void __stack_chk_fail() { __builtin_trap(); }
