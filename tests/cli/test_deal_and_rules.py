from support import DEAL_5

from scorpion import OPTIONS, PRESETS


def test_deal_and_play_take_the_next_winnable_deal(command, monkeypatch):
    assert command("deal", 1, "--winnable").out == f"# Deal 5\n{DEAL_5}\n"
    assert command("play", 1, "--winnable").out.startswith("Deal 5, scorpion")
    monkeypatch.setattr("secrets.randbelow", lambda _: 2)
    assert command("play", "--winnable").out.startswith("Deal 5, scorpion")


def test_deal_prints_position_text(command):
    assert command("deal", 5).out == DEAL_5 + "\n"
    assert command("deal", 5, "--rules", "Wasp", "--view").out.startswith(
        "Rules: wasp\nReserve: ?? ?? ??\n"
    )


def test_rules_lists_the_presets_and_spells_one_out(command):
    listing = command("rules").out
    assert all(f"  {name} " in listing for name in PRESETS)
    spelt = command("rules", "scorpion", "empty=any").out
    assert spelt.startswith("wasp\n")
    assert "Any card may go to an empty column" in spelt
    assert PRESETS["wasp"].describe() in " ".join(spelt.split())


def test_rules_lists_the_librarys_words(command):
    listing = " ".join(command("rules").out.split())
    for name, rules in PRESETS.items():
        assert f"{name} {rules.title}: {rules.summary}" in listing
    for option in OPTIONS.values():
        assert all(text in listing for text in option.values.values() or [option.meaning])
