"""The three Debian packages, for each architecture."""

load("//:version.bzl", "VERSION")
load("//release:layout.bzl", "SBOM")
load("//release:package.bzl", "filled_template", "release_package")
load("//release/sdk:sdk.bzl", "loader_files")

_ARCHITECTURES = {
    "amd64": struct(platform = "linux_x86_64", lib = "lib/x86_64-linux-gnu"),
    "arm64": struct(platform = "linux_aarch64", lib = "lib/aarch64-linux-gnu"),
    "i386": struct(platform = "linux_i686", lib = "lib/i386-linux-gnu"),
}

# Switchyard has every function of this ocl-icd release. Some packages depend on ocl-icd by version.
_OCL_ICD_VERSION = "2.3.4"

def _contents(architecture, lib):
    """For each package, where its files go and what its links point to."""
    in_lib = "usr/%s/" % lib
    return {
        "switchyard": struct(
            files = {
                "//:CHANGELOG.md": "usr/share/doc/switchyard/NEWS",
                "//:LICENSE": "usr/share/doc/switchyard/",
                "//docs:man/libOpenCL.7": "usr/share/man/man7/",
                "//docs:manual": "usr/share/doc/switchyard/docs/",
                "//loader/api:libOpenCL.so.1": in_lib + "libOpenCL.so.1.0.0",
                "//release:" + SBOM: "usr/share/doc/switchyard/",
                ":shlibs": "DEBIAN/",
                ":switchyard.lintian-overrides": "usr/share/lintian/overrides/switchyard",
                ":symbols": "DEBIAN/",
                ":triggers": "DEBIAN/",
            },
            links = {in_lib + "libOpenCL.so.1": "libOpenCL.so.1.0.0"},
        ),
        "switchyard-dev": struct(
            files = {
                "//loader/optional:include/switchyard/optional.h": "usr/include/switchyard/",
                "//release:optional_library": in_lib,
                "//release:static_library": in_lib,
                ":%s/OpenCL" % architecture: in_lib + "cmake/OpenCL/",
                ":%s/OpenCL.pc" % architecture: in_lib + "pkgconfig/",
                ":%s/OpenCLICDLoader" % architecture: in_lib + "cmake/OpenCLICDLoader/",
            },
            links = {in_lib + "libOpenCL.so": "libOpenCL.so.1.0.0"},
        ),
        "switchyard-tools": struct(
            files = {
                "//docs:man/cldoctor.1": "usr/share/man/man1/",
                "//docs:man/cllayerinfo.1": "usr/share/man/man1/",
                "//release:completion.bash": "usr/share/bash-completion/completions/cldoctor",
                "//release:completion.fish": "usr/share/fish/vendor_completions.d/cldoctor.fish",
                "//release:completion.zsh": "usr/share/zsh/vendor-completions/_cldoctor",
                "//tools/check:switchyard_check": in_lib + "switchyard/",
                "//tools/cldoctor": "usr/bin/",
                "//tools/cldoctor/probe:cldoctor-probe": "usr/libexec/switchyard/",
                "//tools/cllayerinfo": "usr/bin/",
                "//tools/trace:switchyard_trace": in_lib + "switchyard/",
                "@switchyard_fmt//:LICENSE.rst": "usr/share/doc/switchyard-tools/LICENSE.fmt",
                "@switchyard_json//:LICENSE.MIT": "usr/share/doc/switchyard-tools/LICENSE.json",
            },
            # With these links, the dynamic linker finds a layer that OPENCL_LAYERS names with no folder.
            links = {
                "usr/lib/" + layer: "%s/switchyard/%s" % (lib.removeprefix("lib/"), layer)
                for layer in ["libswitchyard_check.so", "libswitchyard_trace.so"]
            },
        ),
    }

def _package(name, architecture, platform, contents):
    target = "%s_%s" % (name, architecture)
    filled_template(
        name = target + "_control",
        out = target + "/control",
        template = name + ".control",
        values = {"ARCHITECTURE": architecture, "OCL_ICD_VERSION": _OCL_ICD_VERSION, "VERSION": VERSION},
    )
    release_package(
        name = target,
        out = "%s_%s_%s.deb" % (name, VERSION, architecture),
        files = contents.files | {
            ":changelog": "usr/share/doc/%s/" % name,
            ":copyright": "usr/share/doc/%s/" % name,
            target + "_control": "DEBIAN/",
        },
        links = contents.links,
        platform = "//platforms:" + platform,
    )
    return target

def debian_packages(name):
    """Declares every package.

    Args:
      name: the name of a filegroup that has all of the packages.
    """
    targets = []
    for architecture, target in _ARCHITECTURES.items():
        loader_files(cmake_folder = target.lib + "/cmake", lib_folder = target.lib, prefix = architecture + "/")
        for package, contents in _contents(architecture, target.lib).items():
            targets.append(_package(package, architecture, target.platform, contents))
    native.filegroup(name = name, srcs = targets)
