"""Checks the attributes of a fake_failure(), and fills in their defaults."""

load(":queries.bzl", "attribute_type")
load(":values.bzl", "attributes_of", "check_value", "is_word")

_CALL_NUMBER = attribute_type("cl_ulong", least = 1)

_ATTRIBUTES = {
    "calls": attribute_type("any"),
    "error": attribute_type("any"),
    "from_call": _CALL_NUMBER,
    "function": attribute_type("string"),
    "in_event": attribute_type("cl_bool"),
    "log": attribute_type("string"),
    "source_contains": attribute_type("string"),
}

# The error code with which each build function reports a fault in the program's source.
_BUILD_ERRORS = {
    "clBuildProgram": "CL_BUILD_PROGRAM_FAILURE",
    "clCompileProgram": "CL_COMPILE_PROGRAM_FAILURE",
    "clLinkProgram": "CL_LINK_PROGRAM_FAILURE",
}

_CANNOT_FAIL = {
    "clSVMFree": "has no way to report an error",
    "clUnloadCompiler": "is answered by the loader",
}

# These constants are negative like error codes, but are values of cl_build_status.
_NOT_ERRORS = ["CL_BUILD_ERROR", "CL_BUILD_IN_PROGRESS", "CL_BUILD_NONE"]

def _read_function(errors, path, function):
    if function == None:
        errors.append("%s is missing" % path)
    elif not function.startswith("cl") or not is_word(function):
        errors.append("%s is %r, which is no OpenCL function" % (path, function))
    elif function in _CANNOT_FAIL:
        errors.append("%s is %s, which %s" % (path, function, _CANNOT_FAIL[function]))
    return function or ""

def _read_error(errors, path, error):
    if error == None:
        errors.append("%s is missing" % path)
    elif type(error) == "int":
        if error >= 0 or error < -0x7FFFFFFF:
            errors.append("%s must be a negative cl_int, but is %d" % (path, error))
    elif type(error) != "string" or not error.startswith("CL_") or not is_word(error) or error in _NOT_ERRORS:
        errors.append("%s is %r, which is no OpenCL error" % (path, error))
    return str(error)

def _read_calls(errors, path, given):
    """Pairs of a first and a last call, in C++."""
    calls = given.get("calls", [])
    if given.get("calls") == []:
        errors.append("%s.calls is empty, so no call would fail" % path)
    ranges = [
        ("%dU" % call,) * 2
        for call in (calls if type(calls) == "list" else [calls])
        if check_value(errors, path + ".calls", call, _CALL_NUMBER)
    ]
    if "from_call" in given or "calls" not in given:
        ranges.append(("%dU" % given.get("from_call", 1), "UINT64_MAX"))
    return ranges

def read_failure(errors, path, failure):
    """Checks and completes one failure. The compiler checks that its function and error exist.

    Args:
      errors: the messages so far.
      path: where the failure is in the description.
      failure: what fake_failure() returned.

    Returns:
      A struct of what `Failure` in description.h needs, or None.
    """
    count_before = len(errors)
    given = attributes_of(errors, path, failure, "fake_failure", _ATTRIBUTES)
    if len(errors) != count_before:
        return None
    function = _read_function(errors, path + ".function", given.get("function"))
    error = _read_error(errors, path + ".error", given.get("error", _BUILD_ERRORS.get(function)))
    stage = "kCall"
    if error == _BUILD_ERRORS.get(function) or "log" in given or "source_contains" in given:
        stage = "kBuild"
    if "log" in given and function not in _BUILD_ERRORS:
        errors.append("%s.log is only for %s" % (path, ", ".join(_BUILD_ERRORS)))
    if "source_contains" in given and function not in ["clBuildProgram", "clCompileProgram"]:
        errors.append("%s.source_contains is only for clBuildProgram and clCompileProgram" % path)
    if given.get("in_event"):
        stage = "kCommand"
        if not function.startswith("clEnqueue"):
            errors.append("%s.in_event is only for the functions that start with clEnqueue" % path)
    return struct(
        path = path,
        function = function,
        error = error,
        ranges = _read_calls(errors, path, given),
        stage = stage,
        log = given.get("log", "error: the fake driver's description makes this build fail\n" if stage == "kBuild" else ""),
        source_contains = given.get("source_contains", ""),
    )
