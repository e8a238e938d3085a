// print_completion SHELL: prints the same script as `cldoctor completion SHELL`. The release runs
// this small program on the build machine, where a cldoctor for another platform cannot run.

#include <cstdio>

#include "tools/cldoctor/usage/help.h"

int main(int argc, char** argv) {
  const std::string script = argc == 2 ? switchyard::doctor::CompletionScript(argv[1]) : "";
  if (script.empty()) {
    std::fputs("usage: print_completion bash|zsh|fish\n", stderr);
    return 2;
  }
  return std::fputs(script.c_str(), stdout) < 0 || std::fflush(stdout) != 0 ? 1 : 0;
}
