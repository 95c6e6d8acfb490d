"""Seeded inputs for the benchmarks: words, shaders, patches and scripts of any size."""

import json
import random
from pathlib import Path

ALPHABETS = ("abcdefghijklmnopqrstuvwxyzéüñ", "абвгдежзиклмнопрстуя", "αβγδεζηθικλμνξοπρστω")
WAVES = ("sin({})", "cos({})", "fract({})", "abs(sin({}))", "smoothstep(0.0, 1.0, {})")


class Material:
    """Writes into a show's folder. The same seed gives the same files."""

    def __init__(self, folder: Path, seed: str) -> None:
        self.folder = folder
        self.random = random.Random(seed)

    def save(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def word(self) -> str:
        alphabet = self.random.choice(ALPHABETS)
        return "".join(self.random.choices(alphabet, k=self.random.randint(3, 9)))

    def phrase(self, length: int) -> str:
        return " ".join(self.word() for _ in range(length))[: length - 1] + "x"

    def word_list(self, name: str, entries: int) -> None:
        self.save(f"patches/{name}.txt", "".join(f"{self.word()}\n" for _ in range(entries)))

    def look(self, name: str, parameters: int) -> None:
        """Its first eight parameters shape the picture."""
        lines = [
            f"uniform float p{i} = {self.random.random():.3f}; // [0, 1] {self.phrase(30)}"
            for i in range(parameters)
        ]
        terms = [
            self.random.choice(WAVES).format(f"p{i} * uv.{'xy'[i % 2]} + time") for i in range(8)
        ]
        glow = f"vec3(0.5 + 0.05 * ({' + '.join(terms)}))"
        lines.append(f"void main() {{ frag_color = vec4({glow} + texture(word, uv).r, 1.0); }}")
        self.save(f"shaders/{name}.frag", "\n".join(lines) + "\n")

    def looks(self, count: int) -> None:
        for i in range(count):
            self.look(f"look{i}", 12)

    def patch(self, name: str, look: str, settings: int) -> None:
        values = {f"p{i}": round(self.random.random(), 3) for i in range(settings)}
        self.save(f"patches/{name}.json", json.dumps({"version": 1, look: values}, indent=2))

    def script(self, name: str, cues: int) -> None:
        def cue(i: int) -> str:
            fader = ("/blur/grain", self.random.random())
            address, argument = ("/word", self.word()) if i % 50 == 0 else fader
            return json.dumps({"at": i / 30, "address": address, "args": [argument]}) + "\n"

        self.save(name, "".join(map(cue, range(cues))))
