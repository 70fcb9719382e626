"""Exporting a recording as a picture or a clip. Frames are drawn on plain surfaces, and need no display."""

import io
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

import pygame
from PIL import Image

from tactics.common.errors import InputError
from tactics.engine.checkpoints import Checkpoints
from tactics.engine.predict.as_seen import FightAsSeen
from tactics.engine.state.spell_events import SpellCast
from tactics.engine.state.world import Controller
from tactics.files.recording import Recording, first_difference
from tactics.files.saving import save
from tactics.ui.fog.schedule import SideSchedule
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.scene import Scene

_PICTURE = (1600, 900), 1.2
_CLIP = (1120, 630), 0.9
_FRAME_MS = 60
_LONGEST_CLIP_S = 180
_INTO_A_BLAST_S = 0.35


def check_request(output: Path, first: int | None, last: int | None) -> None:
    """Refuse a bad file name or range of seconds before any work is done."""
    if output.suffix.lower() not in (".png", ".gif", ".webp"):
        raise InputError(f"{output}: end the name in .png for a picture, or in .gif or .webp for a clip")
    if not output.parent.is_dir():
        raise InputError(f"{output}: cannot write it: there is no folder {str(output.parent)!r}")
    if first is not None and last is not None and first > last:
        raise InputError(f"--from {first} comes after --to {last}")


def exporting(
    recording: Recording,
    output: Path,
    first: int | None = None,
    last: int | None = None,
    overlays: set[str] | None = None,
    side: str | None = None,
) -> Iterator[float | str]:
    """Write the picture or clip. Yields the share of the work done so far, and lastly words for the seconds shown.

    With a `side`, it shows only what that side knows.
    """
    schedule = SideSchedule.of(recording.rules, recording.events, recording.second)
    schedule.look_through(side)
    final = recording.second
    if first is not None and first > final:
        raise InputError(f"--from {first}: this fight is over at second {final}")
    scene = Scene(recording.map, schedule)
    if overlays is not None:
        scene.overlays = overlays
    if "knockback" in scene.overlays:
        with suppress(InputError), recording.scenario().fight(recording.seed) as fight:
            seconds = None if last is None else last + 2
            schedule.throws.update(islice(recording.throws_by_second(fight), seconds))
    with closing(Checkpoints()) as forks:
        if "danger" in scene.overlays:
            with recording.scenario().fight(recording.seed) as opening:
                forks.keep(opening)
            update = partial(_update_danger, scene, recording, forks, opening.controllers)
            scene.before_drawing = lru_cache(maxsize=1)(update)
        yield from _write(scene, output, first, last, final)


def _write(scene: Scene, output: Path, first: int | None, last: int | None, final: int) -> Iterator[float | str]:
    schedule, data = scene.schedule, io.BytesIO()
    if output.suffix.lower() == ".png":
        second = first if last is None else min(last, final)
        time = schedule.highlight() if second is None else schedule.ends[second]
        frame(scene, time, *_PICTURE).save(data, "PNG")
        what = f"second {schedule.second_at(time)}"
    else:
        first, last = first or 0, final if last is None else min(last, final)
        start, end = schedule.ends[max(first - 1, 0)], schedule.ends[last]
        scene.board.frame_action(start, end)
        yield from _write_clip(scene, start, end, data, gif=output.suffix.lower() == ".gif")
        what = f"seconds {first} to {last}"
    save(output, data.getvalue())
    yield what


def _update_danger(
    scene: Scene, recording: Recording, forks: Checkpoints, controllers: Mapping[str, Controller], second: int
) -> None:
    """Play on to `second` from the nearest kept fork, since the danger overlay needs a live fight to ask."""
    with forks.replay(second, [each for each in recording.inputs if each.second <= second], controllers) as fight:
        if first_difference([event for event in recording.events if event.second <= second], fight.events) is None:
            schedule, time = scene.schedule, scene.schedule.ends[second]
            scene.heat.is_known = lambda at: scene.board.veil.knows(at, time)
            side, terrain = schedule.side, schedule.view_at(time).terrain
            scene.heat.follow(FightAsSeen(fight, side, terrain) if side else fight, None, None)
        else:
            scene.heat.clear()


def frame(scene: Scene, time: float, size: tuple[int, int], scale: float) -> Image.Image:
    surface = pygame.Surface(size)
    surface.fill(theme.BACKGROUND)
    scene.before_drawing(scene.schedule.second_at(time))
    scene.draw(Brush(surface, scale), time)
    return Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))


def _write_clip(scene: Scene, start: float, end: float, data: io.BytesIO, *, gif: bool) -> Iterator[float]:
    if end - start > _LONGEST_CLIP_S:
        fits = scene.schedule.second_at(start + _LONGEST_CLIP_S) - 1
        raise InputError(
            f"that clip would run for more than {_LONGEST_CLIP_S} s; choose less of it, such as --to {fits}"
        )
    palette = _palette(scene, start, end)
    frames: list[Image.Image] = []
    durations: list[int] = []
    shown = b""
    count = int((end - start) * 1000 / _FRAME_MS) + 2
    for number in range(count):
        yield 0.8 * number / count
        image = frame(scene, min(end, start + number * _FRAME_MS / 1000), *_CLIP)
        if (pixels := image.tobytes()) != shown:
            shown = pixels
            frames.append(image.quantize(palette=palette, dither=Image.Dither.NONE))
            durations.append(0)
        durations[-1] += _FRAME_MS
    durations[-1] += 1000
    options = {"optimize": True} if gif else {"quality": 75, "method": 2}
    with ThreadPoolExecutor(1) as pool:  # so that the window still answers while the clip is encoded
        kind = "GIF" if gif else "WEBP"
        job = pool.submit(
            frames[0].save, data, kind, save_all=True, append_images=frames[1:], duration=durations, loop=0, **options
        )
        while not wait([job], timeout=0.02).done:
            yield 0.9
        job.result()


def _palette(scene: Scene, start: float, end: float) -> Image.Image:
    """One palette for the whole clip, which is many times faster than one a frame and keeps frames small in memory."""
    times = [
        min(max(scene.schedule.highlight(), start), end),
        *(start + (end - start) * n / 4 for n in range(4, -1, -1)),
    ]
    shown = (cue for cue in scene.schedule.blows if start <= cue.lands <= end)
    looks = {
        cue.event.look: cue.lands for cue in shown if isinstance(cue.event, SpellCast) and cue.event.stage == "done"
    }
    times += [min(end, lands + _INTO_A_BLAST_S) for lands in looks.values()]
    width, height = _CLIP[0]
    sheet = Image.new("RGB", (width, height * len(times)))
    for number, time in enumerate(times):
        sheet.paste(frame(scene, time, *_CLIP), (0, height * number))
    return sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)
