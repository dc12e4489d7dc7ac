from support import DEAL_5

from scorpion import PRESETS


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
    assert "any card may go to an empty column" in spelt
