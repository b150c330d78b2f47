"""The library, fetched from a git URL by another project."""

import shutil
import sys

from consumer import ROOT, ConsumerTest

SOURCES = ("cmake", "include", "scenes", "shaders", "src", "third_party")
# A file for each module, as in the tests' own build.
UNITY = ("-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0")


class FetchContentTest(ConsumerTest):
    def test_example_builds_and_runs_and_nothing_else_is_fetched(self) -> None:
        # A repository of its own, so that uncommitted changes are tested too.
        repository = self.folder / "wavetank"
        for name in SOURCES:
            shutil.copytree(ROOT / name, repository / name)
        shutil.copy(ROOT / "CMakeLists.txt", repository)
        git = ("git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
        for command in ("init --initial-branch=main", "add .", "commit --no-verify --no-gpg-sign --message=test"):
            self.call(*git, *command.split())

        launcher = f"{sys.executable};{ROOT / 'tests/api/reuse_objects.py'};{self.folder / 'build/_deps'}"
        self.check_example(f"-DWAVETANK_URL={repository.as_uri()}", f"-DCMAKE_CXX_COMPILER_LAUNCHER={launcher}", *UNITY)
        self.assertEqual([path.name for path in self.folder.glob("build/_deps/*-src")], ["wavetank-src"])
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", (self.folder / "build/CMakeCache.txt").read_text(encoding="utf-8"))
