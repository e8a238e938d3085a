load("@rules_cc//cc:cc_shared_library.bzl", "cc_shared_library")
load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")

LIBRARIES = [
    "opencl",
    "opencl_optional",
    "opencl_private",
    "opencl_static",
]

cc_test(
    name = "demo",
    srcs = ["demo.c"],
    deps = ["@switchyard"],
)

[
    cc_binary(
        name = "list_" + library,
        srcs = ["list.c"],
        deps = ["@switchyard//:" + library],
    )
    for library in LIBRARIES
]

cc_library(
    name = "app",
    srcs = ["app.cc"],
    linkstatic = True,
    deps = ["@switchyard//:opencl_hpp"],
)

[
    cc_binary(
        name = "app_" + library,
        deps = [
            ":app",
            "@switchyard//:" + library,
        ],
    )
    for library in LIBRARIES
]

cc_library(
    name = "plug_in_code",
    srcs = ["list.c"],
    linkstatic = True,
    local_defines = ["main=List"],
    deps = ["@switchyard//:opencl_private"],
)

cc_shared_library(
    name = "plug_in",
    deps = [":plug_in_code"],
)
