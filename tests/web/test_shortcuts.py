"""The short ways to do a thing, and what each leaves on the screen."""

from playwright.sync_api import expect

from tests.web.screens import button, card, dialog, log, say, submit


def test_a_dialog_that_takes_the_place_of_another_stays_open(gm, laptop):
    gm.hero()
    page = laptop(gm.link)
    card(page, "Ada").get_by_role("checkbox").check()
    button(page, "Consequence").click()
    button(dialog(page), "Fear…").click()
    dialog(page).get_by_role("textbox").fill("spiders")
    submit(page, "Give it")
    expect(card(page, "Ada")).to_contain_text("Fear")


def test_with_nobody_selected_the_gm_attacks_with_the_one_whose_turn_it_is(server, laptop):
    gm = server.campaign("craft")
    gm.hero()
    gm.npc()
    gm.play("combat.start", characters=["ada"])
    page = laptop(gm.link)
    say(page, "/attack or")
    expect(log(page)).to_contain_text("attack")
    attack = gm.log(type="action.declared")[-1]["data"]["command"]
    assert (attack["type"], attack["character"], attack["target"]) == ("craft.attack", "ada", "orc")
