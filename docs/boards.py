"""The manual's boards, drawn by the library.

As a Sphinx extension, this turns the table of presets in rules.md into a gallery. As a script, it
redraws the two boards that are kept in the repository, for those who read the pages unbuilt.
"""

from pathlib import Path

import scorpion
from scorpion import render

DEAL, MOVE = 5, "JC>5"


def kept_boards():
    state = scorpion.deal(DEAL)
    after, events = state.step(MOVE)
    return {
        "opening.svg": render.svg(state, arrow=MOVE),
        "board.svg": render.svg(after, last_move=events),
    }


def show_gallery(app, doctree, docname):
    from docutils import nodes  # Here, so that the script runs without Sphinx.

    if docname != "rules" or app.builder.format != "html":
        return
    [section] = (s for s in doctree.findall(nodes.section) if "presets" in s["ids"])
    table = section.next_node(nodes.table)
    heading, *rows = ([cell[0] for cell in row] for row in table.findall(nodes.row))
    gallery = nodes.compound(classes=["gallery"])
    for title, difference, *facts in rows:
        name = title.astext()
        path = app.builder.get_relative_uri(docname, "index").removesuffix("index.html")
        path += f"_static/presets/{name}.svg"
        picture = f'<a href="{path}"><img src="{path}" alt="Deal {DEAL} of {name}"></a>'
        title["classes"].append("name")
        for label, fact in zip(heading[2:], facts, strict=True):
            fact.insert(0, nodes.Text(f"{label.astext()}: "))
            fact["classes"].append("fact")
        parts = title, nodes.raw("", picture, format="html"), difference, *facts
        gallery += nodes.compound("", *parts, ids=[f"preset-{name}"])
    table.replace_self(gallery)


def draw_presets(app):
    if app.builder.format == "html":
        folder = Path(app.outdir, "_static", "presets")
        folder.mkdir(parents=True, exist_ok=True)
        for name, rules in scorpion.PRESETS.items():
            (folder / f"{name}.svg").write_text(render.svg(scorpion.deal(DEAL, rules)), "utf-8")


def setup(app):
    app.connect("builder-inited", draw_presets)
    app.connect("doctree-resolved", show_gallery)
    return {"parallel_read_safe": True}


if __name__ == "__main__":
    for name, board in kept_boards().items():
        Path(__file__).with_name(name).write_text(board + "\n", "utf-8")
