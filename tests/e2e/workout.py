"""Everything that happens to a show in a night, at random: for the soak, and for the threads."""

import json
import random
import socket
from pathlib import Path

from controllers import Connection
from probe import write_whole
from program import osc_bundle, osc_message, run
from web import Stream, request

WORDS = ["drop", "Größe", "東京", "سلام", "नमस्ते", "🎛️ on", "two\nlines", "A" * 200, ""]
FONTS = ["", "Inter Black", "Quicksand Bold", "Noto Serif", "No Such Font"]
SHADER = """#include "part.glsl"
uniform float level{uniform} = 0.5; // [0, 1] A fader
void main() {{ frag_color = vec4(texture(word, uv).r * level{uniform}, part(), {blue:.3f}, 1.0); }}
"""
ECHO = """/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}],
  "PASSES": [{"TARGET": "past", "PERSISTENT": true, "WIDTH": "$WIDTH / SHRINK"}]}*/
void main() { gl_FragColor = mix(IMG_THIS_PIXEL(inputImage), IMG_THIS_NORM_PIXEL(past), 0.5); }
"""
BROKEN_SHADERS = ["", "void main() { oops }", "uniform mat9 x;", '#include "missing.glsl"\n']
BROKEN_PATCHES = ["{", '{"version": 99}', '{"look": "missing"}', '{"blur": {"grain": "much"}}']
# What would stop the picture, or reach beyond the show's folder.
LEFT_ALONE = ("/status/", "/output/", "/master/freeze", "/access/", "/midi/", "/bindings/")


class Workout:
    """Make it before the show starts, and then call `step` with the show again and again."""

    def __init__(self, folder, seed):
        self.folder = Path(folder)
        self.random = random.Random(seed)
        self.window = None  # to resize, if there is one
        self.clients = []
        self.deck = []
        for name in ("shaders", "patches"):
            (self.folder / name).mkdir(exist_ok=True)
        self.edit_include()
        self.edit_shader()
        self.edit_effect()
        self.edit_patch()
        self.edit_words()
        params = json.loads(run("params", "--json", cwd=folder).stdout)
        params = [param for param in params if not param["address"].startswith(LEFT_ALONE)]
        self.faders = [p["address"] for p in params if p["type"] in ("float", "int", "bool")]
        self.choices = [p["address"] for p in params if p["type"] == "choice"]
        self.triggers = [p["address"] for p in params if p["type"] == "trigger"]

    def step(self, player):
        """Does one thing, and waits until the show has taken it. Each comes up in turn."""
        self.player = player
        if not self.deck:
            self.deck = self.random.sample(ACTIONS, len(ACTIONS))
        self.deck.pop()(self)
        player.get("/look")

    def close(self):
        while self.clients:
            self.clients.pop().__exit__()

    def save(self, name, text):
        write_whole(self.folder / name, text)

    def show_word(self):
        word = self.random.choice([*WORDS, f"word {self.random.getrandbits(24)}"])
        self.player.send("/word", word)

    def change_font(self):
        self.player.send("/text/font", self.random.choice(FONTS))

    def move_faders(self):
        moves = (
            osc_message(f"/glide/norm{address}", self.random.random())
            for address in self.random.sample(self.faders, 8)
        )
        self.player.socket.send(osc_bundle(*moves))

    def choose(self):
        self.player.send("/norm" + self.random.choice(self.choices), self.random.random())

    def change_look(self):
        self.player.send("/norm/look", self.random.random())

    def show_own_shaders(self):
        self.player.send("/look", "live")
        self.player.send("/fx/1/shader", "afterglow")

    def change_slot(self):
        slot = self.random.choice(["fx/1", "fx/2", "backdrop", "transition"])
        self.player.send(f"/norm/{slot}/shader", self.random.random())

    def press(self):
        self.player.send(self.random.choice(self.triggers))

    def learn(self):
        control = f"/fader/{self.random.randrange(8)}/x"
        self.player.send("/learn", self.random.choice(self.faders))
        self.player.send(control, 1.0)
        self.player.send(control, self.random.random())

    def send_nonsense(self):
        self.player.send(f"/nothing/{self.random.getrandbits(24)}", 1)
        self.player.socket.send(self.random.randbytes(40))

    def save_patch(self):
        self.player.send("/patch/save", f"saved{self.random.randrange(4)}")

    def load_patch(self):
        self.player.send("/patch/load", self.random.choice(["edited", "saved0", "floor", "neon"]))

    def take_snapshot(self):
        self.player.send("/snapshot", "workout")

    def edit_patch(self):
        patch = {"words": self.random.sample(WORDS, 3), "blur": {"grain": self.random.random()}}
        self.save("patches/edited.json", json.dumps(patch))

    def break_patch(self):
        self.save("patches/edited.json", self.random.choice(BROKEN_PATCHES))

    def edit_words(self):
        self.save("patches/list.txt", "\n".join(self.random.sample(WORDS, 5)))

    def load_words(self):
        self.player.send("/words/load", "list")

    def edit_shader(self):
        values = {"uniform": self.random.randrange(4), "blue": self.random.random()}
        self.save("shaders/live.frag", SHADER.format(**values))

    def edit_effect(self):
        self.save("shaders/afterglow.fs", ECHO.replace("SHRINK", str(self.random.randint(1, 4))))

    def edit_include(self):
        self.save("shaders/part.glsl", f"float part() {{ return {self.random.random():.3f}; }}")

    def break_shader(self):
        self.save("shaders/live.frag", self.random.choice(BROKEN_SHADERS))

    def resize(self):
        if self.window:
            width, height = self.random.randint(64, 400), self.random.randint(36, 240)
            self.window.do("windowsize", width, height)

    def browse(self):
        path = self.random.choice(["/", "/?HTML", "/word?VALUE", "/halation-phone.tosc", "/none"])
        request(self.player, path)

    def admit(self, client):
        """It stays for a while, and reads nothing more."""
        self.clients.append(client)
        if len(self.clients) > 4:
            self.clients.pop(0).__exit__()

    def connect_remote(self):
        stream = Stream(self.player)
        stream.command("LISTEN", "/status/beat")
        stream.command("PREVIEW")
        stream.send("/disperse")
        self.admit(stream)

    def connect_tcp(self):
        framing = self.random.choice(["length", "slip"])
        connection = Connection(("127.0.0.1", self.player.tcp_port), framing)
        connection.send("/word/next")
        self.admit(connection)

    def hang_up_halfway(self):
        port = self.random.choice([self.player.port, self.player.tcp_port])
        with socket.create_connection(("127.0.0.1", port)) as connection:
            connection.sendall(b"GET / HT" if port == self.player.port else b"\0\0\1\0/wo")


ACTIONS = [
    *[Workout.show_word, Workout.move_faders, Workout.press] * 3,
    *[Workout.edit_shader, Workout.load_patch] * 2,
    Workout.change_font,
    Workout.choose,
    Workout.change_look,
    Workout.show_own_shaders,
    Workout.change_slot,
    Workout.edit_effect,
    Workout.learn,
    Workout.send_nonsense,
    Workout.save_patch,
    Workout.take_snapshot,
    Workout.edit_patch,
    Workout.break_patch,
    Workout.edit_words,
    Workout.load_words,
    Workout.edit_include,
    Workout.break_shader,
    Workout.resize,
    Workout.browse,
    Workout.connect_remote,
    Workout.connect_tcp,
    Workout.hang_up_halfway,
]
