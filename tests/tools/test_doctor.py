"""./course doctor names the cause and the cure."""

import subprocess
import unittest

from fake_machine import OnFakeMachine


class Doctor(OnFakeMachine):
    def setUp(self):
        super().setUp()
        self.dealii("9.6.0", "WITH_P4EST", "WITH_UMFPACK", "WITH_MUPARSER")

    def dealii(self, version, *features):
        self.write("dealii/include/deal.II/base/config.h",
                   f'#define DEAL_II_PACKAGE_VERSION "{version}"\n'
                   + "".join(f"#define DEAL_II_{feature}\n" for feature in features))

    def kokkos(self, back_end, library="libkokkoscore.a"):
        self.write("kokkos/include/KokkosCore_config.h",
                   f"#define KOKKOS_VERSION 40501\n#define KOKKOS_ENABLE_{back_end}\n"
                   "/* #undef KOKKOS_ENABLE_HIP */\n#define KOKKOS_ENABLE_SYCL_SOMETHING\n")
        self.environment["Kokkos_ROOT"] = str(self.top / "kokkos")
        return self.write(f"kokkos/lib/{library}", "")

    def assert_says(self, status, pattern):
        result = self.course("doctor")
        self.assertRegex(result.stdout, pattern)
        self.assertEqual((result.returncode, result.stderr), (status, ""))

    def test_a_sound_machine(self):
        self.kokkos("OPENMP")
        self.assert_says(0, r"(?s)deal.II +9.6.0.*Kokkos +4.5, .*back end: OPENMP\n.*Ready")

    def test_no_dealii(self):
        self.environment["DEAL_II_DIR"] = str(self.top / "elsewhere")
        self.assert_says(1, "deal.II +not found.*\n.*libdeal.ii-dev")

    def test_no_json_library(self):
        self.remove_json()
        self.assert_says(1, "nlohmann-json not found\n.*nlohmann-json3-dev")

    def test_old_dealii(self):
        self.dealii("9.3.2")
        self.assert_says(1, "9.3.2 .* too old\n.*9.4 or later")

    def test_missing_features_leave_the_rest_working(self):
        self.dealii("9.10.0")
        self.assert_says(0, "(?s)p4est +not in.*muParser +not in")

    def test_shared_kokkos(self):
        self.kokkos("OPENMP", "libkokkoscore.so")
        self.assert_says(1, "shared library.*\n.*BUILD_SHARED_LIBS=OFF")

    def test_kokkos_that_is_not_position_independent(self):
        for name in "c++", "ld":
            self.link(name)
        source = self.write("count.cc", "int n; int *count() { return &n; }")
        for flag, status, pattern in (("-fno-pic", 1, "not position-independent.*\n.*CODE=ON"),
                                      ("-fPIC", 0, "Ready")):
            archive = self.kokkos("OPENMP")
            archive.unlink()
            subprocess.run(["c++", "-O2", flag, "-c", source], cwd=self.top, check=True)
            subprocess.run(["ar", "rc", archive, "count.o"], cwd=self.top, check=True)
            self.assert_says(status, pattern)

    def test_cuda_with_and_without_a_gpu(self):
        self.kokkos("CUDA")
        self.assert_says(1, "no GPU\n.*unset Kokkos_ROOT")
        self.program("bin/nvidia-smi", "echo Some GPU")
        self.assert_says(0, "GPU +Some GPU")

    def test_little_memory(self):
        self.program("bin/getconf", '[ "$1" = PAGESIZE ] && echo 1000000 || echo 1000')
        self.assert_says(0, "compiles 1 at a time\n.*swap")


if __name__ == "__main__":
    unittest.main()
