"""Bots as users write them, good and bad, for the Runner of the example `blockade`."""

import os
import time
from pathlib import Path

from flagplot.kernel.bots import RandomBot

UNLUCKY_CARGO = 6


def named(bot):
    return f"{__file__}:{bot.__name__}"


def unlucky(sheet):
    return sheet.view.night == 1 and sheet.view.cargo == UNLUCKY_CARGO


class North:
    def play(self, sheet, rng):
        sheet.add({"channel": "north"})


class NorthGuard:
    def play(self, sheet, rng):
        assert sheet.view.cargo is None, "the Squadron has seen the cargo"
        sheet.add({"post": {"north": sheet.scenario.house.gunboats}})


class Mindful(RandomBot):
    """Would play differently if it were kept from one game to the next."""

    nights = 0

    def play(self, sheet, rng):
        self.nights += 1
        assert self.nights == sheet.view.night
        super().play(sheet, rng)


class Chatty(RandomBot):
    def play(self, sheet, rng):
        print("thinking")
        super().play(sheet, rng)


class Faulty(RandomBot):
    def play(self, sheet, rng):
        if unlucky(sheet):
            raise ZeroDivisionError("too much cotton")
        super().play(sheet, rng)


class Deadly(RandomBot):
    def play(self, sheet, rng):
        if unlucky(sheet):
            os._exit(9)
        super().play(sheet, rng)


class DiesOnce(RandomBot):
    """The first process to take away the file that FUSE names dies."""

    def play(self, sheet, rng):
        if unlucky(sheet):
            try:
                Path(os.environ["FUSE"]).unlink()
            except FileNotFoundError:
                pass
            else:
                os._exit(9)
        super().play(sheet, rng)


class Stuck(RandomBot):
    """Never finishes an unlucky game, and writes its process's id in the file that FUSE names."""

    def play(self, sheet, rng):
        if unlucky(sheet):
            Path(os.environ["FUSE"]).write_text(str(os.getpid()), encoding="utf-8")
            time.sleep(600)
        super().play(sheet, rng)


class Idle:
    def think(self, sheet, rng):
        raise AssertionError


class Broken:
    def play(self, sheet, rng):
        raise ZeroDivisionError("always")
