"""What goes where in an archive. debian/packages.bzl has the Debian packages."""

load("//:version.bzl", "VERSION")
load("//platforms:platforms.bzl", "RELEASE_PLATFORMS")

def archive_name(platform, suffix = ""):
    return "switchyard-%s-%s%s.%s" % (VERSION, platform, suffix, "zip" if RELEASE_PLATFORMS[platform].windows else "tar.gz")

SOURCE_ARCHIVE = "switchyard-%s-source.tar.gz" % VERSION

PORTABLE_ARCHIVE = "switchyard-%s-portable.tar.gz" % VERSION

SBOM = "switchyard-%s.spdx.json" % VERSION

LICENCES = {
    "//:LICENSE": "share/licenses/switchyard/",
    ":NOTICE": "share/licenses/switchyard/",
    "@switchyard_fmt//:LICENSE.rst": "share/licenses/switchyard/LICENSE.fmt",
    "@switchyard_json//:LICENSE.MIT": "share/licenses/switchyard/LICENSE.json",
}

KHRONOS_HEADERS = {
    "@switchyard_opencl_clhpp//:files": "include/CL/",
    "@switchyard_opencl_headers//:files": "include/CL/",
}

_EVERYWHERE = LICENCES | KHRONOS_HEADERS | {
    "//:CHANGELOG.md": "share/doc/switchyard/",
    "//docs:manual": "share/doc/switchyard/docs/",
    "//loader/optional:include/switchyard/optional.h": "include/switchyard/",
    "//release:completion.bash": "share/bash-completion/completions/cldoctor",
    "//release:completion.fish": "share/fish/vendor_completions.d/cldoctor.fish",
    "//release:completion.zsh": "share/zsh/site-functions/_cldoctor",
    "//release:optional_library": "lib/",
    "//release:static_library": "lib/",
    "//release/sdk:OpenCL": "share/cmake/OpenCL/",
    "//release/sdk:OpenCL-Headers.pc": "lib/pkgconfig/",
    "//release/sdk:OpenCL.pc": "lib/pkgconfig/",
    "//release/sdk:OpenCLHeaders": "share/cmake/OpenCLHeaders/",
    "//release/sdk:OpenCLHeadersCpp": "share/cmake/OpenCLHeadersCpp/",
    "//release/sdk:OpenCLICDLoader": "share/cmake/OpenCLICDLoader/",
    "//tools/cldoctor": "bin/",
    "//tools/cllayerinfo": "bin/",
    SBOM: "share/doc/switchyard/",
}

LINUX_FILES = _EVERYWHERE | {
    "//docs:man/cldoctor.1": "share/man/man1/",
    "//docs:man/cllayerinfo.1": "share/man/man1/",
    "//docs:man/libOpenCL.7": "share/man/man7/",
    "//tools/cldoctor/probe:cldoctor-probe": "libexec/switchyard/",
    "//loader/api:libOpenCL.so.1": "lib/libOpenCL.so.1.0.0",
    "//tools/check:switchyard_check": "lib/",
    "//tools/trace:switchyard_trace": "lib/",
}

LINUX_LINKS = {"lib/libOpenCL.so": "libOpenCL.so.1", "lib/libOpenCL.so.1": "libOpenCL.so.1.0.0"}

WINDOWS_FILES = _EVERYWHERE | {
    "//loader/api:OpenCL.dll": "bin/",
    "//loader/api:OpenCL.lib": "lib/",
    "//loader/api:libOpenCL.dll.a": "lib/",
    "//tools/cldoctor/probe:cldoctor-probe": "bin/",
    "//tools/check:switchyard_check": "bin/",
    "//tools/trace:switchyard_trace": "bin/",
}

# Every program and shared library above. The symbols archives have their debug information.
BINARIES = [
    "//loader/api:library_file",
    "//tools/check:switchyard_check",
    "//tools/cldoctor",
    "//tools/cldoctor/probe:cldoctor-probe",
    "//tools/cllayerinfo",
    "//tools/trace:switchyard_trace",
]

def msvc_files(platform):
    """The static libraries for Microsoft's linker, in the archive of a platform for Windows."""
    return {":%s_msvc_libraries" % platform: "lib/"}

def readme_template(platform):
    """The README of a platform's archive. Each C library has its own way to find a library."""
    if RELEASE_PLATFORMS[platform].windows:
        return "templates/README.windows.md"
    return "templates/README.musl.md" if platform.endswith("_musl") else "templates/README.glibc.md"
