"""Prints where this Python really is, and then what else it needs to read."""
import glob
import os
import sys

real = os.path.realpath(sys.executable)
paths = [real]
if sys.prefix != sys.base_prefix:
    # A virtual environment is known by the place of its link, which leads through others.
    paths = [sys.executable, os.path.dirname(sys.executable), sys.prefix + "/pyvenv.cfg", real]
    link = sys.executable
    while os.path.islink(link):
        link = os.path.normpath(os.path.join(os.path.dirname(link), os.readlink(link)))
        paths.append(link)
    paths = [path for path in paths if os.path.dirname(path) != paths[1]]
    paths.insert(0, sys.executable)

# Its libraries, but no project that has been installed by a link to its folder.
homes = (sys.prefix + "/lib", sys.base_prefix + "/lib")
paths += [path for path in sys.path if path.startswith(homes)]
if os.path.isdir(sys.base_prefix + "/conda-meta"):
    paths.append(sys.base_prefix + "/lib")  # conda has its own copy of each system library
else:
    paths += glob.glob(glob.escape(sys.base_prefix) + "/lib/libpython3*.so*")
print("\n".join(paths))
