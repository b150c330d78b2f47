"""Long calls: other threads, Ctrl+C and progress."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scenes import TankTest, box, strip
from wavetank import RippleTank

LONG = {"tank.size": [8, 8], "tank.resolution": 1000}


class Enough(Exception):
    pass


class ThreadsTest(TankTest):
    def interrupt_soon(self) -> None:
        """From another thread, which gets nowhere unless the call has let go of the GIL."""
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        timer = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
        timer.start()
        self.addCleanup(timer.cancel)

    def test_ctrl_c_stops_the_steps_and_the_tank_goes_on(self) -> None:
        tank = RippleTank(strip())
        with self.assertRaises(KeyboardInterrupt):
            self.interrupt_soon()
            tank.step(10**15)
        tank.step(10)
        unbroken = RippleTank(strip())
        unbroken.step(tank.steps())
        np.testing.assert_array_equal(tank.field(), unbroken.field())

    def test_ctrl_c_stops_each_measurement(self) -> None:
        tank = RippleTank(strip(source={"wavelength": 1}), LONG)
        for call in (tank.phasors, tank.power, lambda: tank.spectrum(0.5, 1.5), tank.modes):
            with self.subTest(call), self.assertRaises(KeyboardInterrupt):
                self.interrupt_soon()
                call()
        tank.step(3)
        self.assertEqual(tank.steps(), 3)

    def test_other_threads_run_during_the_steps(self) -> None:
        tank = RippleTank(box(), {"tank.resolution": 512})
        stepping = threading.Thread(target=tank.step, args=[1500])
        stepping.start()
        turns = 0
        while stepping.is_alive():
            stepping.join(0.001)
            turns += 1
        self.assertGreater(turns, 3)

    def test_progress_is_told_and_can_cancel(self) -> None:
        tank = RippleTank(box())
        shares = []

        def report(share: float) -> None:
            shares.append((share, tank.steps() / 1e12))
            if len(shares) == 2:
                raise Enough

        tank.on_progress(report)
        with ThreadPoolExecutor(1) as pool, self.assertRaises(Enough):
            pool.submit(tank.step, 10**12).result()
        np.testing.assert_allclose(*np.transpose(shares))

    def test_threads_that_share_a_tank_take_turns(self) -> None:
        tank, alone = RippleTank(strip()), RippleTank(strip())
        tank.start_recording()

        def work(threads: int) -> None:
            for _ in range(20):
                tank.step(7)
                tank.set_threads(threads)
                tank.copy().step(3)
                tank.series("far")

        with ThreadPoolExecutor(3) as pool:
            list(pool.map(work, (1, 2, 3)))
        alone.step(3 * 20 * 7)
        np.testing.assert_array_equal(tank.field(), alone.field())

    def test_copies_of_a_formula_run_side_by_side(self) -> None:
        source = {"signal": "formula", "formula": "sin(t) * cos(2*t)"}
        tank = RippleTank(strip({"size": [8, 0.8], "resolution": 80}, source=source))
        copies = [tank.copy() for _ in range(4)]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda each: each.step(20_000), copies))
        tank.step(20_000)
        for each in copies:
            np.testing.assert_array_equal(each.field(), tank.field())
