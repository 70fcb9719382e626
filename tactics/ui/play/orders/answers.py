"""The buttons that answer a question of the rules, such as how he defends. Each answer has a steady seat."""

from collections.abc import Callable, Mapping
from functools import partial

from tactics.engine.state.inputs import Prospect, Question
from tactics.ui.play.orders.seats import Slot, digit_for


class Answers:
    """Answers named like `counter_edge_high` share one button, and the words after its name are its options."""

    def __init__(
        self,
        question: Question,
        labels: Mapping[str, str],
        prospects: Mapping[str, Prospect],
        answer: Callable[[str], None],
        notes: Mapping[str, str],
    ) -> None:
        """`notes` say what the answers do, for a question that has no `prospects`."""
        self._notes = notes
        self._prospects, self._answer = prospects, answer
        self._variants = {
            name: [each for each in question.choices if each == name or each.startswith(f"{name}_")] for name in labels
        }
        placed = {each for variants in self._variants.values() for each in variants}
        others = [each for each in question.choices if each not in placed]
        self._variants |= {each: [each] for each in others}
        self._labels = {**labels, **{each: each.capitalize() for each in others}}
        self._chosen = {
            name: max(variants, key=lambda each: prospects[each].worth if each in prospects else 0)
            for name, variants in self._variants.items()
            if variants
        }

    def slots(self) -> list[Slot]:
        slots = []
        for seat, (name, label) in enumerate(self._labels.items()):
            key = digit_for(seat)
            if choice := self._chosen.get(name):
                note = self._prospects[choice].note if choice in self._prospects else self._notes.get(choice, "")
                gist = next((part for part in note.split(" · ") if "%" in part), "").rpartition(" is ")[2]
                if strikes := next((part for part in note.split(" · ") if part.startswith("he strikes")), ""):
                    gist = f"{gist} · hits {strikes.rpartition(' ')[2]}"
                slots.append(Slot(label, partial(self._answer, choice), seat, gist=gist, note=note, key=key))
            else:
                slots.append(Slot(label, lambda: None, seat, why_not="he cannot do it here", key=key))
        return slots

    def options(self) -> list[tuple[str, list[dict[str, bool]]]]:
        """For each button with options, its label and its groups of options, with True for the chosen one."""
        found = []
        for name, variants in self._variants.items():
            if len(variants) > 1:
                groups = zip(*(self._words(name, each) for each in variants), strict=True)
                chosen = self._words(name, self._chosen[name])
                found.append((self._labels[name], [{word: word in chosen for word in group} for group in groups]))
        return found

    def choose(self, option: str) -> None:
        """Change one option of the button that has it, and keep the others."""
        for name, chosen in self._chosen.items():
            kept = set(self._words(name, chosen))
            if fitting := [each for each in self._variants[name] if option in self._words(name, each)]:
                self._chosen[name] = max(fitting, key=lambda each: len(kept.intersection(self._words(name, each))))

    def next_option(self) -> None:
        for name, chosen in self._chosen.items():
            variants = self._variants[name]
            self._chosen[name] = variants[(variants.index(chosen) + 1) % len(variants)]

    @staticmethod
    def _words(name: str, choice: str) -> list[str]:
        return choice.removeprefix(name).split("_")[1:]
