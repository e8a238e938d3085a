"""Checks the attributes of a description, and spells their values in C++.

A check takes `errors`, a list to which it adds a message for each fault. A message starts with the
attribute's path, such as platforms[0].devices[1].name.
"""

load(":queries.bzl", "attribute_type")

_LARGEST = {"cl_uchar": 0xFF, "cl_uint": 0xFFFFFFFF, "cl_ulong": 0xFFFFFFFFFFFFFFFF, "size_t": 0xFFFFFFFFFFFFFFFF}

# For each type that is a list, the type of its items.
_ITEM_TYPES = {"bit field": "enumeration", "names": "name", "sizes": "size_t"}

_STARLARK_TYPES = {"cl_bool": "bool", "enumeration": "string", "name": "string", "string": "string"} | {
    type: "int"
    for type in _LARGEST
}

_VERSIONS = ["1.0", "1.1", "1.2", "2.0", "2.1", "2.2", "3.0", "3.1"]

# A cl_name_version has room for this many characters and a terminator.
_LONGEST_NAME = 63

def is_word(text, punctuation = "_"):
    """Whether `text` has only letters, digits and that punctuation, and is not empty."""
    return text != "" and all([character.isalnum() or character in punctuation for character in text.elems()])

def _fault_in_item(value, kind, query):
    if type(value) != _STARLARK_TYPES[kind]:
        return "must be of type %s, but %r is of type %s" % (_STARLARK_TYPES[kind], value, type(value))
    if query.names and value not in query.names:
        return "must be one of %s, but is %r" % (", ".join(query.names), value)
    if kind in _LARGEST and (value < query.least or value > _LARGEST[kind]):
        return "must be from %d to %d, but is %d" % (query.least, _LARGEST[kind], value)
    if kind == "name" and (not is_word(value, "_.-") or len(value) > _LONGEST_NAME):
        return "must be one name of up to %d characters, but is %r" % (_LONGEST_NAME, value)
    return None

def check_value(errors, path, value, query):
    """Checks one value.

    Args:
      errors: the messages so far.
      path: the attribute's path.
      value: its value.
      query: a value of DEVICE_QUERIES, or an attribute_type.

    Returns:
      Whether the value is good.
    """
    if query.type == "any":
        return True
    if query.type not in _ITEM_TYPES and query.type != "list":
        faults = {path: _fault_in_item(value, query.type, query)}
    elif type(value) != "list":
        faults = {path: "must be of type list, but %r is of type %s" % (value, type(value))}
    elif query.type == "list":
        faults = {}
    else:
        faults = {"%s[%d]" % (path, index): _fault_in_item(item, _ITEM_TYPES[query.type], query) for index, item in enumerate(value)}
    messages = ["%s %s" % (where, fault) for where, fault in faults.items() if fault]
    errors.extend(messages)
    return not messages

def _letter_pairs(name):
    return {name[index:index + 2]: None for index in range(len(name) - 1)}

def _suggestion(name, known):
    own = _letter_pairs(name.lower().removeprefix("cl_device_"))
    best = (0, "")
    for candidate in known:
        other = _letter_pairs(candidate)
        best = max(best, (200 * len([pair for pair in own if pair in other]) // (len(own) + len(other)), candidate))
    return " (did you mean %s?)" % best[1] if best[0] >= 50 else ""

def check_attributes(errors, prefix, attributes, known):
    """Checks the keyword arguments of a macro or helper.

    Args:
      errors: the messages so far.
      prefix: what comes before an attribute's name in its path.
      attributes: the arguments. None stands for the default.
      known: the type of each attribute that exists.

    Returns:
      The good attributes.
    """
    good = {}
    for name, value in attributes.items():
        if name not in known:
            errors.append("%s%s is no attribute%s" % (prefix, name, _suggestion(name, known)))
        elif value != None and check_value(errors, prefix + name, value, known[name]):
            good[name] = value
    return good

def attributes_of(errors, path, value, helper, known):
    """Checks an item of `platforms`, `devices` or `failures`.

    Args:
      errors: the messages so far.
      path: the item's path.
      value: the item.
      helper: the name of the function that must have made the item.
      known: the type of each attribute that exists.

    Returns:
      The item's good attributes.
    """
    if getattr(value, "helper", None) != helper:
        errors.append("%s must be a %s(), but is %s" % (path, helper, getattr(value, "helper", None) or repr(value)))
        return {}
    return check_attributes(errors, path + ".", value.attributes, known)

def read_version(errors, path, text):
    """Reads "1.2" or "OpenCL 1.2 anything".

    Args:
      errors: the messages so far.
      path: the attribute's path.
      text: its value.

    Returns:
      A struct of `number`, such as (1, 2), and `text`, which is the answer to the query.
    """
    words = (text if text.startswith("OpenCL ") else "OpenCL %s fake" % text).split(" ")
    if words[1] not in _VERSIONS:
        errors.append('%s must be one of %s, or a text such as "OpenCL 3.0 CUDA", but is %r' % (path, ", ".join(_VERSIONS), text))
        words[1] = "3.0"
    return struct(number = tuple([int(part) for part in words[1].split(".")]), text = " ".join(words))

def cxx_string(text):
    """A C++ string literal."""
    for character, escape in {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "?": "\\?"}.items():
        text = text.replace(character, escape)
    return '"%s"' % text

def cxx_version(number):
    return "CL_MAKE_VERSION(%d, %d, 0)" % number

def answer(name, type, items, path = None):
    """The answer to one query.

    Args:
      name: the query, in C++.
      type: the C++ type of the items.
      items: a list of C++ expressions. For the type char, it is one string literal.
      path: the attribute that the answer comes from, if the compiler may have to name it.

    Returns:
      A struct of the arguments.
    """
    return struct(name = name, type = type, items = items, path = path)

def string_answer(name, text):
    return answer(name, "char", [cxx_string(text)])

def versioned_names_answer(name, pairs):
    """An answer of cl_name_version items, from pairs of a name and a version such as (1, 0)."""
    return answer(name, "cl_name_version", ["{%s, %s}" % (cxx_version(number), cxx_string(item)) for item, number in pairs])

def answer_of_type(name, kind, value, path):
    """The answer for a checked value.

    Args:
      name: the query, in C++.
      kind: the value's type, as a query has it.
      value: the value. For a number it may be a list.
      path: the attribute's path.

    Returns:
      An answer.
    """
    if kind == "string":
        return answer(name, "char", [cxx_string(value)], path)
    if kind == "names":
        return string_answer(name, " ".join(value))
    if kind == "enumeration":
        return answer(name, "cl_uint", [value])
    if kind == "bit field":
        return answer(name, "cl_bitfield", [" | ".join(value) or "0"])
    items = value if type(value) == "list" else [value]
    return answer(name, _ITEM_TYPES.get(kind, kind), ["%dU" % int(item) for item in items], path)

def read_extra_queries(errors, path, queries):
    """Reads the attribute extra_queries.

    Args:
      errors: the messages so far.
      path: the attribute's path.
      queries: its value, which maps a query's name or number to a pair of a type and a value.

    Returns:
      A list of answers.
    """
    if type(queries) != "dict":
        errors.append("%s must be of type dict, but %r is of type %s" % (path, queries, type(queries)))
        return []
    kinds = ["string", "cl_bool"] + list(_LARGEST)
    answers = []
    for name, pair in queries.items():
        where = "%s[%r]" % (path, name)
        if not (name > 0 and name <= _LARGEST["cl_uint"] if type(name) == "int" else type(name) == "string" and name.startswith("CL_") and is_word(name)):
            errors.append("%s must have a CL_ name or a positive number as its key" % where)
        elif type(pair) != "tuple" or len(pair) != 2 or pair[0] not in kinds:
            errors.append('%s must be a pair such as ("cl_uint", 32), with one of the types %s' % (where, ", ".join(kinds)))
        else:
            items = pair[1] if type(pair[1]) == "list" and pair[0] != "string" else [pair[1]]
            if all([check_value(errors, where, item, attribute_type(pair[0])) for item in items]):
                answers.append(answer_of_type(str(name), pair[0], pair[1], path))
    return answers
