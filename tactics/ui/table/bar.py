"""The bar under the board while a real die is asked for, or while the count is held after a ruling."""

import re
from collections.abc import Callable
from functools import partial

import pygame

from tactics.common.errors import InputError
from tactics.dice.notation import Dice
from tactics.dice.real import THE_REST, Wanted
from tactics.engine.state.inputs import HELD, Answered, Question, Ruled
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush, Click
from tactics.ui.kit.keys import digit_of, is_control_held, key_names
from tactics.ui.play.controls import FightControls
from tactics.ui.table import undoing

_MOST_FACES_SHOWN, _MOST_DIGITS = 20, 4
_ENTER, _FACE_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER), (pygame.K_SPACE, pygame.K_KP_PLUS)
_PURPOSES = {
    "wall": "the roll that his feat is against",
    "break": "the roll that his item's save is against",
    "resist": "his save",
    "save": "his item's save",
    "lasts": "how long it lasts",
    "spell": "the roll that saves are against",
    "heal": "healing",
    "trauma": "his trauma check",
    "check": "his check",
    "power": "the power die",
    "near_perfect": "the near-perfect die",
    "place": "the place struck",
    "location": "the place struck",
}


def request(roller: str, wanted: Wanted) -> str:
    """Such as "Red rolls 2d8p for damage", or "Red's d8 penetrates: roll another d8"."""
    purpose = _PURPOSES.get(wanted.purpose, wanted.purpose.replace("_", " "))
    if wanted.faces:
        return f"{roller}'s {wanted.faces[-1]} penetrates: roll a d{wanted.sides} more for {purpose}"
    if wanted.rolled:
        which = f"die {len(wanted.rolled) + 1} of {len(wanted.dice)}"
        return f"{roller} rolls {which}, a {wanted.dice[len(wanted.rolled)]}, for {purpose}"
    return f"{roller} rolls {Dice(wanted.dice)} for {purpose}"


def _how_to_type(wanted: Wanted) -> str:
    if wanted.faces:
        return "Type the face as it lies, then Enter. The 1 is taken off for you."
    if wanted.rolled:
        return f"So far {' + '.join(map(str, wanted.rolled))}. Type the face, then Enter."
    if len(wanted.dice) > 1:
        return "Type the dice's total, without modifiers, then Enter. Or type each face, then Space."
    if wanted.sides == 100:
        return "Type the percentile dice as one number, then Enter. 00 is 100."
    return "Type the face, then Enter." + " A total after penetration will do too." * wanted.dice[0].penetrates


class TableBar:
    def __init__(self, controls: FightControls, game_master: Callable[[], None]) -> None:
        self.controls, self.session, self._game_master = controls, controls.session, game_master
        self.typed, self.trouble = "", ""
        self._typed_ahead: list[pygame.Event] | None = None
        """The keys pressed since a die was given, while the fight works out what it needs next."""
        self._last: Question | None = None

    @property
    def question(self) -> Question | None:
        """The table's question, once the playhead has reached its second."""
        asked, controls = self.session.question, self.controls
        is_near = controls.second > self.session.second or (
            controls.playback.playing and controls.second == self.session.second
        )
        return asked if asked and asked.is_the_tables and is_near else None

    @property
    def is_open(self) -> bool:
        return self.question is not None or (self._typed_ahead is not None and self._last is not None)

    def request_to(self, side: str) -> str:
        """Words for the players' window, if one of this side is to roll a real die now."""
        question = self.question if self.controls.playback.is_at_the_end else None
        if question and question.die and self.controls.schedule.cast.get(question.fighter) == side:
            return request(question.fighter, question.die)
        return ""

    def update(self) -> None:
        if self._typed_ahead is not None and not self.session.is_resuming:
            keys, self._typed_ahead = self._typed_ahead, None
            for event in keys:
                self.takes_key(event)

    def carry_on(self) -> None:
        self.controls.send(self.session.second, [])

    def takes_key(self, event: pygame.Event) -> bool:
        digit, question = digit_of(event), self.question
        is_for_a_die = bool(digit) or event.key in (*_ENTER, *_FACE_KEYS, pygame.K_BACKSPACE) or "r" in key_names(event)
        if not is_for_a_die or is_control_held(event) or self.controls.placing:
            return False
        if self._typed_ahead is not None:
            self._typed_ahead.append(event)
        elif question is None:
            return False
        elif question.about == HELD:
            if event.key not in (*_ENTER, pygame.K_SPACE):
                return False
            self.carry_on()
        elif digit:
            self.typed, self.trouble = (self.typed + digit)[:_MOST_DIGITS], ""
        elif event.key == pygame.K_BACKSPACE:
            self._erase()
        elif event.key not in (*_ENTER, *_FACE_KEYS):
            self._answer(question, THE_REST)
        elif self.typed and question.die:
            try:
                self._answer(question, question.die.answer_for(self.typed, as_total=event.key in _ENTER))
            except InputError as error:
                self.typed, self.trouble = "", str(error)
        return True

    def draw(self, brush: Brush, rect: pygame.Rect) -> None:
        question, px = self.question or self._last, brush.px
        assert question is not None
        brush.panel(rect)
        inner, last = rect.inflate(-px(32), -px(24)), undoing.last_step(self.controls)
        buttons: dict[str, Click] = {}
        if question.die:
            self._draw_die(brush, inner, question, question.die)
            buttons["Roll for me (R)"] = partial(self._answer, question, THE_REST)
        else:
            title = f"The count is held at the start of second {self.session.second + 1}"
            is_ruled = last and isinstance(last.given, Ruled) and last.given.second > self.session.second
            words = "The log has all that the ruling did." if is_ruled else "The ruling is undone."
            top = brush.text(title, brush.type(20, "bold"), theme.TEXT, inner.width, topleft=inner.topleft).bottom
            brush.text(words, brush.type(14), theme.DIM, inner.width, topleft=(inner.left, top + px(6)))
            buttons |= {"Play on (Space)": self.carry_on, "Rule again (G)": self._game_master}
        if last:
            buttons[f"{last.label} (Ctrl+Z)"] = self.undo
        x = inner.left
        for label, click in buttons.items():
            place = pygame.Rect(x, inner.bottom - px(30), brush.button_width(label), px(30))
            brush.button(place, label, click, lit=True, main=not question.die and x == inner.left)
            x = place.right + px(8)

    def undo(self) -> None:
        self.typed = self.trouble = ""
        undoing.undo(self.controls)

    def prompt(self, question: Question, wanted: Wanted) -> str:
        """What has called for the die, and who rolls what. It names nobody whom the side on show does not see."""
        schedule, sentences = self.controls.schedule, [question.occasion, request(question.fighter, wanted)]
        if schedule.side is not None:
            seen = {name for name, each in schedule.view_at(schedule.length).fighters.items() if not each.is_lost}
            names = "|".join(map(re.escape, sorted(schedule.cast, key=len, reverse=True)))

            def known_as(name: re.Match[str]) -> str:
                return name[0] if name[0] in seen else "someone unseen" if name.start() else "Someone unseen"

            sentences = [re.sub(rf"(?<!\w)(?:{names})(?!\w)", known_as, each) for each in sentences]
        return ". ".join(filter(None, sentences))

    def _draw_die(self, brush: Brush, inner: pygame.Rect, question: Question, wanted: Wanted) -> None:
        px = brush.px
        box = pygame.Rect(inner.right - px(96), inner.top, px(96), px(50))
        brush.panel(box.inflate(px(4), px(4)), theme.BLOOD if self.trouble else theme.GOLD, 9)
        brush.panel(box, theme.BACKGROUND)
        brush.text(self.typed or "_", brush.type(28, "bold"), theme.TEXT, center=box.center)
        room, title = box.left - inner.left - px(14), self.prompt(question, wanted)
        ink = theme.GOLD if wanted.faces else theme.TEXT
        brush.text(title, brush.type_to_fit(title, room, 20, 12, "bold"), ink, room, topleft=inner.topleft)
        words, ink = (self.trouble, theme.BLOOD) if self.trouble else (_how_to_type(wanted), theme.DIM)
        brush.text(words, brush.type_to_fit(words, room, 14, 11), ink, room, topleft=(inner.left, inner.top + px(31)))
        width = min(px(46), inner.width // _MOST_FACES_SHOWN)
        for face in range(1, wanted.sides + 1) if wanted.sides <= _MOST_FACES_SHOWN else ():
            place = pygame.Rect(inner.left + (face - 1) * width, inner.top + px(64), width - px(4), px(34))
            brush.button(place, str(face), partial(self._answer, question, str(face)), lit=True)

    def _erase(self) -> None:
        """Rub out a digit, or with none typed, take back the last die."""
        last = undoing.last_step(self.controls)
        if self.typed:
            self.typed = self.typed[:-1]
        elif last and isinstance(last.given, Answered):
            self.undo()
            self._typed_ahead = [] if self.session.is_resuming else None

    def _answer(self, question: Question, choice: str) -> None:
        if question is self.session.question:
            second, self.typed, self.trouble = self.session.second, "", ""
            self.controls.playback.time = self.controls.schedule.length
            self.controls.send(second, [Answered(second + 1, question.fighter, question.about, choice)])
            self._typed_ahead, self._last = [], question
