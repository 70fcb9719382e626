"""All that spells put on the board, in the layers in which the board paints it."""

from collections.abc import Iterator

from tactics.engine.display import spells
from tactics.engine.display.view import FighterView, View
from tactics.engine.state import events as ev
from tactics.engine.state.spell_events import EffectChanged, Healed, Reaimed, Resisted, SpellCast
from tactics.grid.terrain import Terrain
from tactics.ui.board.fighters.poses import progress
from tactics.ui.board.impacts import effects
from tactics.ui.board.spells import aim, areas, auras, blasts, casting, laid
from tactics.ui.board.spells.casting import Gathering
from tactics.ui.board.spells.looks import look_named
from tactics.ui.board.stage import Stage
from tactics.ui.kit import theme
from tactics.ui.playback.schedule import Cue

_WORDS_S = 1.6


class SpellSights:
    """Keeps who is casting and who is under what, which is looked up only when the view changes."""

    def __init__(self) -> None:
        self._view: View | None = None
        self._gatherings: list[Gathering] = []
        self.effects: dict[str, list[EffectChanged]] = {}
        """The timed effects on each standing fighter who has any."""

    def draw_floor(self, stage: Stage) -> None:
        """Draw the ground that spells have laid. This is the first call of a frame."""
        if stage.view is not self._view:
            self._view, standing = stage.view, [each for each in stage.view.standing if each.is_on_the_map]
            self._gatherings = [found for each in standing if (found := _gathering_of(each))]
            self.effects = {each.name: under for each in standing if (under := spells.effects_on(each))}
        laid.draw(stage)

    def draw_under(self, stage: Stage) -> None:
        """Draw what lies under the fighters: the areas that are threatened or aimed at, and glows."""
        for gathering in self._threats(stage):
            casting.draw_threat(stage, gathering)
        for gathering in self._gatherings:
            casting.draw_circle(stage, gathering)
        for fighter, effect, _ in self._effects_in_sight(stage):
            auras.draw_under(stage, fighter, effect)
        if stage.aim:
            aim.draw(stage, stage.aim)

    def draw_over(self, stage: Stage) -> None:
        for fighter, effect, number in self._effects_in_sight(stage):
            auras.draw_over(stage, fighter, effect, number)
        released = {
            cue.event.fighter for cue in stage.cues if isinstance(cue.event, SpellCast) and stage.time < cue.lands
        }
        for gathering in self._gatherings:
            if gathering.cast.fighter not in released:
                casting.draw_orb(stage, gathering)
        for cue in stage.cues:
            if isinstance(cue.event, SpellCast):
                _draw_cast(stage, cue, cue.event)
            elif isinstance(cue.event, Resisted | Healed | ev.Damage):
                self._draw_result(stage, cue.event, stage.time - cue.lands)

    def label(self, stage: Stage) -> None:
        if stage.aim:
            aim.label(stage, stage.aim)
        for gathering in self._threats(stage):
            casting.label(stage, gathering)
        for cue in stage.cues:
            if isinstance(cue.event, effects.SPELL_EVENTS) and cue.line and cue.line.callout:
                _label_event(stage, cue, cue.event, cue.line.callout)

    def _threats(self, stage: Stage) -> list[Gathering]:
        """The castings to mark. One that the player is aiming afresh is left out, and none matters after the end."""
        reaimed = stage.aim.caster if stage.aim and stage.aim.forecast else None
        return [each for each in self._gatherings if each.cast.fighter != reaimed and not stage.view.end]

    def _effects_in_sight(self, stage: Stage) -> Iterator[tuple[FighterView, EffectChanged, int]]:
        for fighter in stage.on_board if self.effects else ():
            for number, effect in enumerate(self.effects.get(fighter.name, ())):
                yield fighter, effect, number

    def _draw_result(self, stage: Stage, event: Resisted | Healed | ev.Damage, age: float) -> None:
        """Draw a save, a cure, or the damage of an effect that has come again."""
        fighter = stage.view.fighters[event.fighter]
        if isinstance(event, Resisted) and event.passed and age < auras.SAVE_S:
            auras.draw_save(stage, fighter, age / auras.SAVE_S)
        elif isinstance(event, Healed) and age < auras.CURE_S:
            auras.draw_cure(stage, fighter, age / auras.CURE_S)
        elif age < blasts.STRIKE_S and (effect := spells.effect_behind(fighter, event)):
            blasts.draw_strike(stage, effect.look, stage.poses[fighter.name].at, age / blasts.STRIKE_S)


def _gathering_of(fighter: FighterView) -> Gathering | None:
    if (cast := spells.casting(fighter)) is None or cast.stage != "begun":
        return None
    begun = (each for each in reversed(fighter.record) if isinstance(each, SpellCast) and each.stage == "begun")
    return Gathering(cast, next((each.second for each in begun if not isinstance(each, Reaimed)), cast.second))


def _draw_cast(stage: Stage, cue: Cue, cast: SpellCast) -> None:
    age = stage.time - cue.lands
    if cast.stage == "ruined" and age < casting.FIZZLE_S:
        casting.draw_fizzle(stage, cast, age / casting.FIZZLE_S)
    elif cast.stage != "done":
        return
    elif age < 0:
        blasts.draw_bolt(stage, cast, progress(cue, stage.time))
    elif zone := areas.zone_of(stage, cast):
        if age < blasts.BLAST_S:
            blasts.draw_blast(stage, _terrain_before(stage, cast), zone, cast.look, age / blasts.BLAST_S)
    elif age < blasts.STRIKE_S:
        blasts.draw_strike(stage, cast.look, casting.aimed_at(stage, cast), age / blasts.STRIKE_S)


def _terrain_before(stage: Stage, cast: SpellCast) -> Terrain:
    """The map without the ground that this spell has just laid, which would cut its own blast."""
    terrain = stage.view.terrain
    is_own = terrain.laid and terrain.laid[-1].kind.name == cast.spell
    return terrain.with_ground(terrain.laid[-1], laid=False) if is_own else terrain


def _label_event(stage: Stage, cue: Cue, event: ev.FighterEvent, words: str) -> None:
    share = (stage.time - cue.starts) / _WORDS_S
    match event:
        case SpellCast(stage="ruined"):
            effects.say(stage, event.fighter, f"{event.spell} is lost", theme.BLOOD, share, size=15)
        case SpellCast():
            effects.say(stage, event.fighter, words, look_named(event.look).color, share, size=15, solid=True)
        case Healed():
            effects.say(stage, event.fighter, words, auras.HEALING, share, size=17, solid=True)
        case Resisted():
            effects.say(stage, event.fighter, words, theme.WHITE, share, size=14, solid=event.passed)
        case EffectChanged() if event.state != "spell_fatigue":
            effects.say(stage, event.fighter, words, auras.color_of(event), share)
