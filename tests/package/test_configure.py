"""What CMake says when a dependency is missing, too old or of the wrong kind."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FEATURES = ("WITH_MUPARSER", "WITH_TRILINOS")

VERSION = """set(PACKAGE_VERSION {version})
if(PACKAGE_VERSION VERSION_GREATER_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE ON)
endif()
"""
KOKKOS = """add_library(Kokkos::kokkos INTERFACE IMPORTED)
add_library(Kokkos::kokkoscore {kind} IMPORTED)
set_target_properties(Kokkos::kokkoscore PROPERTIES IMPORTED_LOCATION {archive})
set(Kokkos_ENABLE_CUDA {cuda})
"""


class Configure(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.24)\nproject(Trial CXX)\n"
                   "set(CMAKE_FIND_ROOT_PATH ${CMAKE_SOURCE_DIR})\n"
                   "set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)\n"
                   f'include("{ROOT}/cmake/Dependencies.cmake")\n')

    def write(self, name, text):
        path = self.home / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    def install_dealii(self, version="9.4.1", without=(), linker=""):
        self.write("dealii/deal.IIConfigVersion.cmake", VERSION.format(version=version))
        targets = self.write("dealii/targets.cmake", "")
        self.write("dealii/deal.IIConfig.cmake", f"set(DEAL_II_VERSION {version})\n"
                   f"set(DEAL_II_TARGET_CONFIG {targets})\n"
                   f'set(DEAL_II_LINKER_FLAGS "{linker}")\n'
                   "set(DEAL_II_BUILD_TYPE Release)\nset(DEAL_II_TARGET_RELEASE m)\n"
                   + "".join(f"set(DEAL_II_{name} ON)\n" for name in FEATURES
                             if name not in without))

    def install_kokkos(self, kind="STATIC", flag="-fPIC", cuda="OFF"):
        self.install_dealii()
        self.write("kokkos/core.cc", "int count; int *where() { return &count; }")
        for command in (["c++", "-O2", flag, "-c", "core.cc"], ["ar", "rc", "core.a", "core.o"]):
            subprocess.run(command, cwd=self.home / "kokkos", check=True)
        self.write("kokkos/KokkosConfig.cmake",
                   KOKKOS.format(kind=kind, archive=self.home / "kokkos/core.a", cuda=cuda))
        return f"-DKokkos_ROOT={self.home}/kokkos"

    def configure(self, status, *options):
        environment = {**os.environ, "PATH": f"{self.home}/bin:{os.environ['PATH']}",
                       "DEAL_II_DIR": f"{self.home}/dealii"}
        environment.pop("Kokkos_ROOT", None)
        result = subprocess.run(["cmake", "-S", ".", "-B", "build", *options], cwd=self.home,
                                env=environment, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return " ".join((result.stdout + result.stderr).split())

    def test_no_dealii(self):
        self.assertRegex(self.configure(1), "was not found. On Debian .* install libdeal.ii-dev")

    def test_too_old_a_dealii(self):
        self.install_dealii("9.3.2")
        self.assertIn("Version 9.3.2 is there, and is too old", self.configure(1))

    def test_a_dealii_without_muparser_still_configures(self):
        self.install_dealii(without=("WITH_MUPARSER",))
        self.assertRegex(self.configure(0), "has no muParser")

    def test_a_dealii_without_kokkos(self):
        self.install_dealii(without=("WITH_TRILINOS",))
        self.assertIn("This deal.II has no Kokkos", self.configure(1))

    def test_an_older_dealii_skips_the_bridge_in_one_line(self):
        self.install_dealii("9.6.2")
        with (self.home / "CMakeLists.txt").open("a") as project:
            project.write(f'add_subdirectory("{ROOT}/bridge" bridge)\n')
        self.assertIn("Skipping the bridge: it needs deal.II 9.7 or later, and this is 9.6.2. --",
                      self.configure(0))

    def test_a_program_links_though_the_linker_of_dealii_is_missing(self):
        self.install_dealii(linker="-fuse-ld=absent")
        self.write("main.cc", "int main() {}")
        with (self.home / "CMakeLists.txt").open("a") as project:
            project.write("add_executable(main main.cc)\n"
                          "target_link_libraries(main course-dealii-side course-kokkos-side)\n")
        self.configure(0)
        result = subprocess.run(["cmake", "--build", "build"], cwd=self.home, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_a_fit_kokkos_draws_no_complaint(self):
        self.assertNotRegex(self.configure(0, self.install_kokkos()), "Warning|muParser")

    def test_a_shared_kokkos(self):
        self.assertIn("is a shared library", self.configure(1, self.install_kokkos("SHARED")))

    def test_a_kokkos_that_is_not_position_independent(self):
        self.assertIn("is not position-independent",
                      self.configure(1, self.install_kokkos(flag="-fno-pic")))

    def test_cuda_without_a_gpu_is_a_warning(self):
        self.write("bin/nvidia-smi", "#!/bin/sh\nexit 9\n").chmod(0o755)
        self.assertIn("finds no GPU", self.configure(0, self.install_kokkos(cuda="ON")))

    def test_too_little_memory(self):
        self.install_dealii()
        self.assertIn("If it is killed, add swap", self.configure(0, "-DCOURSE_MEMORY_MB=1000"))


if __name__ == "__main__":
    unittest.main()
