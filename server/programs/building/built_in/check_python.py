"""Compiles the files that it is given, so that a syntax error fails the build. It runs none."""
import os
import py_compile
import sys

paths = [os.path.normpath(word) for word in sys.argv[1:]]
status = 0
for path in paths:
    try:
        py_compile.compile(path, doraise=True)
    except py_compile.PyCompileError as error:
        print(error.msg.rstrip())
        status = 1
    folder, module = os.path.split(path[:-len(".py")])
    is_beside_main = folder == os.path.dirname(paths[0])
    if is_beside_main and module in getattr(sys, "stdlib_module_names", ()):
        print(f"Your {path} hides Python's own {module}. If you need that, rename yours.")
sys.exit(status)
