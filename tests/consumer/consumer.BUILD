load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_test")

cc_test(
    name = "demo",
    srcs = ["demo.c"],
    deps = ["@switchyard//:opencl"],
)

[
    cc_binary(
        name = "list_" + library,
        srcs = ["list.c"],
        deps = ["@switchyard//:" + library],
    )
    for library in [
        "opencl",
        "opencl_optional",
        "opencl_static",
    ]
]
