// Has no symbols on purpose. BUILD.bazel says why.
