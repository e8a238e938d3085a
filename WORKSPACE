workspace(name = "switchyard")

load("//third_party:workspace.bzl", "switchyard_dependencies", "switchyard_test_dependencies")

switchyard_dependencies()

switchyard_test_dependencies()

register_toolchains(
    "//toolchains/system:all",
    "//toolchains:all",
    "//toolchains/host:all",
)
