"""Outputs appear whole or not at all, under any name, and older files survive a failure."""

import ctypes
import os
import resource
import shlex
import signal
import subprocess
import time
import unittest

import numpy as np
from program import PATIENCE, SCENE, ProgramTest, ffmpeg_without

ENDLESS = "run s.toml --backend cpu --steps 1e11"
RUN = "run s.toml --backend cpu --steps 20 --field old.npy --probes old.csv"
RENDER = "render s.toml --view flat --size 32x24"
OLDER = ("old.npy", "old.csv", "old.png", "old.mp4", "old.gif", "old.toml", "frames/0.png")


class OlderFilesTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        for name in OLDER:
            self.write(name, "older")

    def tearDown(self) -> None:
        for name in OLDER:
            self.assertEqual((self.folder / name).read_bytes(), b"older", name)

    def test_failure_in_the_middle_of_a_run(self) -> None:
        self.write("s.toml", SCENE + '[[source]]\nposition = [1, 1]\nsignal = "formula"\nformula = "sqrt(1 - t)"\n')
        self.refused(RUN, "s.toml:13: ", "NaN", "t = 1.05")
        for name in ("old.png", "old.gif", "frames/%d.png", "new/%d.png"):
            self.refused(f"{RENDER} -o {name} --fps 4", "NaN")

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_one_full_output_holds_back_the_others(self) -> None:
        self.refused(f"{RUN} --intensity /dev/full", "/dev/full", "no space left", status=1)
        with open("/dev/full", "wb") as full:
            self.refused(RUN, "standard output", status=1, stdout=full)

    def test_reader_of_the_summary_has_gone(self) -> None:
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        self.refused(RUN, "standard output", status=1, stdout=writing)

    def test_file_size_limit(self) -> None:
        self.refused(RUN, "old.npy", "too large", status=1, limits={resource.RLIMIT_FSIZE: 2000})

    def test_read_only_folder(self) -> None:
        def obey_permissions() -> None:
            drop_capability, override_permissions = 24, 1  # root would write anyway
            ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)

        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        for command in (RUN, f"{RENDER} -o old.png", f"{RENDER} -o new/%d.png", "import pond -o new.toml"):
            self.refused(command, "permission denied", preexec_fn=obey_permissions)

    def test_a_kill_in_the_middle_of_a_save(self) -> None:
        self.write("large.toml", SCENE + "[[poke]]\nposition = [1, 1]\n" * 50_000)
        before = self.contents()
        process = self.start("import large.toml -o old.toml")
        while self.contents() == before and process.poll() is None:
            time.sleep(0.001)
        process.kill()
        self.assertEqual(process.wait(), -signal.SIGKILL)

    def test_interrupt_leaves_no_litter(self) -> None:
        before = self.contents()
        for command, sign in (
            (f"{ENDLESS} --field old.npy --probes new.wav", signal.SIGINT),
            (f"{ENDLESS} --probes old.csv", signal.SIGTERM),
            (f"{RENDER} --duration 1e5 -o old.mp4", signal.SIGINT),
            (f"{RENDER} --duration 1e5 -o frames/%d.png", signal.SIGINT),
        ):
            with self.subTest(command):
                process = self.start(command)
                while self.contents() == before and process.poll() is None:
                    time.sleep(0.01)
                process.send_signal(sign)
                process.communicate(timeout=PATIENCE)
                self.assertEqual(process.returncode, -sign)
                self.assertEqual(self.contents(), before)

    def test_missing_ffmpeg_says_how_to_get_it_and_offers_pngs(self) -> None:
        self.refused(f"{RENDER} -o old.mp4", "apt install ffmpeg", "%05d.png", status=1, env={"PATH": str(self.tools)})

    def test_dying_ffmpeg_has_its_message_passed_on(self) -> None:
        ffmpeg = self.tools / "ffmpeg"
        for reading in ("", "while read -r line; do :; done\n"):
            ffmpeg.write_text(f"#!/bin/sh\n{reading}echo 'Unknown encoder' >&2\nexit 3\n")
            ffmpeg.chmod(0o755)
            for name in ("old.mp4", "old.gif"):
                command = f"{RENDER} -o {name} --duration 0.1"
                self.refused(command, name, "Unknown encoder", status=1, env={"PATH": str(self.tools)})

    def test_without_libx264_it_takes_another_encoder_and_says_which(self) -> None:
        for lacking, encoder, codec in (("*libx264*|*openh264*", "libvpx-vp9", "vp9"), ("*' lib'*", "mpeg4", "mpeg4")):
            output = self.call(f"{RENDER} -o new.mp4 --duration 0.1", env=ffmpeg_without(lacking, self.tools))
            self.assertRegex(output[1], f"no libx264.* {encoder}")
            probe = "ffprobe -v error -count_frames -show_entries stream=codec_name,nb_read_frames -of csv=p=0 new.mp4"
            self.assertEqual(subprocess.check_output(probe.split(), cwd=self.folder, text=True).strip(), f"{codec},6")

    def test_an_ffmpeg_that_writes_nothing_has_failed(self) -> None:
        ffmpeg = self.tools / "ffmpeg"
        ffmpeg.write_text("#!/bin/sh\nwhile read -r line; do :; done\n")
        ffmpeg.chmod(0o755)
        for name in ("old.mp4", "old.gif"):
            self.refused(f"{RENDER} -o {name}", "wrote nothing", status=1, env={"PATH": str(self.tools)})


class OutputNamesTest(ProgramTest):
    def test_bad_output_is_refused_before_simulating(self) -> None:
        (self.folder / "folder.npy").mkdir()
        (self.folder / "link").symlink_to(".")
        self.refused(f"{ENDLESS} --field u.npy --probes none/p.csv", "none/p.csv", "does not exist")
        self.refused(f"{ENDLESS} --intensity folder.npy", "folder.npy", "folder")
        self.refused(f"{ENDLESS} --field s.toml", "--field", ".npy")
        self.refused(f"{ENDLESS} --field ''", "empty")
        self.refused(f"{ENDLESS} --field {'x' * 300}.npy", "too long")
        self.refused(f"{ENDLESS} --probes p.txt", ".csv, .npy or .wav")
        self.refused(f"{ENDLESS} --field u.npy --intensity link/u.npy", "two outputs")
        for name in ("none/a.png", "none/a.mp4", "none/a.gif", "s.toml/%d.png"):
            self.refused(f"{RENDER} --time 1e9 -o {name}", "cannot create")
        self.refused(f"{RENDER} --time 1e9 -o a.jpg", ".png for a picture", ".mp4")

    def test_awkward_names(self) -> None:
        name = "-a b:é'$x 100%"
        self.write(f"{name}/{name}.toml", SCENE)
        scene = shlex.quote(f"./{name}/{name}.toml")
        self.simulate(f"{scene} --steps 1 --field={shlex.quote(name)}.NPY")
        self.assertEqual(np.load(self.folder / f"{name}.NPY").shape, (24, 32))
        self.call(f"render {scene} --view flat --size 32x24 --duration 0.05 --output={shlex.quote(name)}.MP4")
        self.assertEqual((self.folder / f"{name}.MP4").read_bytes()[4:8], b"ftyp")

    def test_success_replaces_an_older_file_through_a_link(self) -> None:
        target = self.write("data/u.npy", "older")
        (self.folder / "u.npy").symlink_to(target)
        self.simulate("s.toml --steps 1 --field u.npy")
        self.assertEqual(np.load(target).shape, (24, 32))
        self.assertEqual(self.contents(), ["data", "data/u.npy", "s.toml", "u.npy"])
