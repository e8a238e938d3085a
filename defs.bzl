"""Switchyard's public rules. docs/bazel.md is their reference."""

load(
    "//testing:fake_opencl_driver.bzl",
    _fake_device = "fake_device",
    _fake_failure = "fake_failure",
    _fake_opencl_driver = "fake_opencl_driver",
    _fake_platform = "fake_platform",
)
load("//testing:opencl_test.bzl", _opencl_test = "opencl_test")
load("//toolchains:windows_resources.bzl", _windows_resources = "windows_resources")

fake_device = _fake_device
fake_failure = _fake_failure
fake_opencl_driver = _fake_opencl_driver
fake_platform = _fake_platform
opencl_test = _opencl_test
windows_resources = _windows_resources
