"""The complaints of ./course and of what it calls, read from their sources."""

import ast
import re

from weaving import ROOT

# What stands for each value that a message names.
VALUE = "/home/a user/2b-work_3/answer.h:17"
STRINGS = r'((?:"(?:[^"\\]|\\.)*"\s*)+)'
# The calls whose argument is a complaint.
CALLS = (".Refusal", ".BrokenChecks", ".refuse", ".OSError", ".ArgumentTypeError",
         ".problems.append")
# The functions that return why an answer has no marks.
VERDICTS = ("unreadable", "build", "accident")


def expand(text):
    """A string of the shell's or CMake's, with a value in place of each variable."""
    return re.sub(r"\$\{[^}]*\}|\$\([^)]*\)|\$[\w*]+", VALUE, text)


def of_shell(text):
    found = re.findall(r'\brefuse "(.*)"', text) + re.findall(r'\becho "error: (.*?)"', text)
    found += [f"PROBLEM  {subject}    {finding}" for subject, finding in
              re.findall(r'\breport PROBLEM "?([^\s"]+)"? "([^"]*)"', text)]
    return [expand(message) for message in found]


def of_cmake(text):
    found = re.findall(rf'message\((?:FATAL_ERROR |STATUS (?="Skipping)){STRINGS}', text)
    causes = dict(re.findall(r'set\((cause) "([^"]*)"', text))
    messages = ("".join(re.findall(r'"((?:[^"\\]|\\.)*)"', strings)) for strings in found)
    return [expand(message.replace("${cause}", causes.get("cause", ""))) for message in messages]


def spelt(node):
    """The text that an expression of Python's makes."""
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.JoinedStr(parts):
            return "".join(map(spelt, parts))
        case ast.BinOp(left, ast.Add(), right):
            return spelt(left) + spelt(right)
        case ast.IfExp(_, first, _):
            return spelt(first)
        case ast.Call(ast.Attribute(_, "join"), [ast.List([first, *_])]):
            return spelt(first)
    return VALUE


def of_python(text):
    found = []
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.Call(ast.Attribute(_, "_require"), [_, _, complaint]):
                found.append(f"{VALUE} {spelt(complaint)} See doc/teaching.md.")
            case ast.Call(function, [first, *_]):
                if f".{ast.unparse(function)}".endswith(CALLS) or spelt(first)[:6] == "error:":
                    found.append(spelt(first))
            case ast.Assign([ast.Name("complaint" | "cause")], value):
                found.append(spelt(value))
            case ast.FunctionDef(name) if name in VERDICTS:
                found += [spelt(inner.value) for inner in ast.walk(node)
                          if isinstance(inner, ast.Return)]
    return found


SOURCES = {
    "course": of_shell, "tools/*.sh": of_shell, "tools/doctor": of_shell,
    "cmake/*.cmake": of_cmake, "*/CMakeLists.txt": of_cmake,
    "tools/compare_output.py": of_python, "tools/quiet_build.py": of_python,
    "support/**/*.py": of_python,
    "homework/*.py": of_python, "doc/book/*.py": of_python,
}


def messages():
    """The messages of each pattern of files, but for those that only pass on another's words."""
    def has_words(message):
        return len(re.findall(r"[a-z]{2,}", re.sub(r"error:|See doc/\S+", "",
                                                   message.replace(VALUE, "")))) > 1

    return {pattern: sorted({message for file in ROOT.glob(pattern)
                             for message in read(file.read_text()) if has_words(message)})
            for pattern, read in SOURCES.items()}
