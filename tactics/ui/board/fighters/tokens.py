"""Fighters on the board: their figures, and what they leave on the floor."""

import pygame

from tactics.engine.display.view import FighterView
from tactics.engine.ruleset import RuleSet
from tactics.engine.state.events import Shed
from tactics.ui.art.bodies.figures import aside, dropped_sprite, figure_sprite
from tactics.ui.art.look import Look
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch

_ARM_WHEELS_A_SECOND = 2.6
_HORSES_ENDS_FT = 3.2, -2.8


def state_name(rules: RuleSet, state: str) -> str:
    return rules.display.state_names.get(state, state.replace("_", " "))


def draw_floor_level(stage: Stage) -> None:
    """Draw what the living walk over: the fallen, and dropped weapons."""
    for fighter in stage.view.fighters.values():
        if fighter.shed and fighter.shed.fallen:
            draw_shed(stage, fighter, fighter.shed)
    for fighter in stage.on_board:
        if fighter.out:
            _figure(stage, fighter)
    for number, lying in stage.view.lying.items():
        dropped_sprite(lying.item, number * 2.4 % 1.2 - 0.3, stage.camera.scale).draw(
            stage.surface, stage.camera.to_pixels(lying.at)
        )


def draw_figures(stage: Stage) -> None:
    standing = [each for each in stage.on_board if not each.out]
    for fighter in sorted(standing, key=lambda each: (_posture(each) == "upright", stage.poses[each.name].committed)):
        _figure(stage, fighter)


def draw_shed(stage: Stage, fighter: FighterView, shed: Shed, run_ft: float = 0, opacity: float = 1) -> None:
    posture, angle = "fallen" if shed.fallen else "upright", sketch.bearing((0, 0), shed.toward)
    look = Look(shed.figure, 2, stage.livery(fighter), None, None, posture, stride=round(run_ft / 3) % 2)
    at = stage.camera.to_pixels(sketch.step(shed.at, angle, run_ft))
    figure_sprite(look, angle, stage.camera.scale).draw(stage.surface, at, opacity)


def keep_bodies_clear(stage: Stage) -> None:
    """Keep labels off every fighter, fallen or not, and off the head of a long weapon held by one in focus."""
    for fighter in stage.on_board:
        pose, weapon = stage.poses[fighter.name], fighter.gear.weapon if fighter.gear else None
        square = pygame.Rect((0, 0), [2 * stage.radius(fighter)] * 2)
        stage.labels.keep_clear(square.move_to(center=stage.pixel_of(fighter)), is_a_body=not fighter.out)
        for feet in _HORSES_ENDS_FT if "horse" in fighter.features else ():
            end = stage.camera.to_pixels(sketch.step(pose.at, pose.angle, feet))
            stage.labels.keep_clear(square.scale_by(0.5).move_to(center=end))
        if (
            weapon
            and weapon.length_ft > 4.5
            and fighter.name in stage.in_focus
            and not pose.moving
            and _posture(fighter) == "upright"
        ):
            head = sketch.step(pose.at, pose.angle + aside(weapon, pose.foe_ft), weapon.length_ft * 0.77)
            square = pygame.Rect((0, 0), [1.2 * stage.camera.scale] * 2)
            stage.labels.keep_clear(square.move_to(center=stage.camera.to_pixels(head)))


def _posture(fighter: FighterView) -> str:
    if fighter.out:
        return "surrendered" if fighter.out == "surrendered" else "fallen"
    return next((state for state in ("pain", "prone") if state in fighter.states), "upright")


def _figure(stage: Stage, fighter: FighterView) -> None:
    pose = stage.poses[fighter.name]
    at = sketch.step(stage.pixel_of(fighter), pose.angle, pose.lunge_ft * stage.camera.scale)
    figure_sprite(look_of(stage, fighter), round(pose.angle * 24) / 24, stage.camera.scale).draw(stage.surface, at)


def look_of(stage: Stage, fighter: FighterView, flailing: str = "") -> Look:
    """`flailing` is a posture that only a man on foot can take: teetering or falling."""
    pose, gear = stage.poses[fighter.name], fighter.gear
    weapon = gear.weapon if gear else None
    step = max(1 / 24, 2 / stage.camera.scale)  # a small figure needs fewer poses
    flourish, effort = (pose.flourish, pose.effort) if fighter.features else ("", 0)
    if not flourish and fighter.features and "grabbing" in fighter.states:
        flourish, effort = "seize", 1
    posture, flailing = _posture(fighter), flailing or ("teetering" if pose.is_off_balance else "")
    if flailing and fighter.figure == "humanoid" and "horse" not in fighter.features:
        posture, effort = flailing, stage.time * _ARM_WHEELS_A_SECOND % 1
    return Look(
        fighter.figure,
        fighter.body.body_ft / 2 if fighter.body.body_ft == 2 else fighter.body.body_ft * 0.46,
        stage.livery(fighter),
        weapon,
        gear.shield if gear else None,
        posture,
        swing=round((pose.swing + aside(weapon, pose.foe_ft) * (1 - pose.committed)) / step) * step,
        thrust_ft=round(pose.thrust_ft / (2 * step)) * 2 * step,
        features=fighter.features,
        flourish=flourish,
        effort=round(effort * 8) / 8,
        stride=pose.stride if "horse" in fighter.features else 0,
        offhand=gear.offhand if gear else None,
        strikes_with_offhand=pose.strikes_with_offhand,
    )
