"""Switchyard's public rules. docs/bazel.md is their reference."""

load("//testing:opencl_test.bzl", _opencl_test = "opencl_test")
load("//toolchains:windows_resources.bzl", _windows_resources = "windows_resources")

opencl_test = _opencl_test
windows_resources = _windows_resources
