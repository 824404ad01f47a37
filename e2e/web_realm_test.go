//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

const fenArea = `title = "Reed Marsh"

[room.landing]
name = "Ferry Landing"
number = 7
description = "Planks on stilts."
exits = { east = "walk", southeast = "bank", down = { to = "hold", door = "hatch" }, punt = "bank" }
monsters = "trader"
items = [{ item = "bun", count = 2 }, "sign"]
details.planks = "One is loose."
choices = [{ do = "lift plank", if = 'not flag("lifted")' }]
script = """
def do_lift(hero, words):
    hero.set_flag("lifted", True)
    hero.tell("There is only mud beneath.")
"""

[room.walk]
name = "Boardwalk"
exits = { west = "landing", south = "bank", east = "nest" }

[room.bank]
name = "Mud <b>Bank</b>"
exits = { northwest = "landing", north = "walk" }

[room.hold]
name = "Hold"
exits.up = { to = "landing", door = "hatch" }

[room.nest]
name = "Nest"
exits.west = "walk"
monsters = "eel"

[monster.trader]
name = "a trader"
peaceful = true
greeting = "Mind the eels."
topics.eels = "They bite."
sells = ["cap", "bun"]
buys = true

[monster.eel]
name = "a marsh eel"
health = 30
damage = 1
coins = 40
experience = 4000
moves = ["strike", "windup", "heavy"]

[item.bun]
name = "a bun"
price = 4
use.heal = 5

[item.sign]
name = "a <i>sign</i>"
fixed = true
text = "No swimming."

[item.cap]
name = "a reed cap"
price = 20
slot = "head"
armor = 1
`

// startFen starts a server that opens in a small realm.
func startFen(t *testing.T, pace string) *server {
	dir := filepath.Join(t.TempDir(), "fen")
	check(t, os.Mkdir(dir, 0o700))
	writeFile(t, filepath.Join(dir, "realm.toml"), "title = 'The Fen'\nstart = 'fen/landing'\n")
	writeFile(t, filepath.Join(dir, "fen.toml"), fenArea)
	return startServer(t, "--worlds", dir, "--start", "fen", "--seed", "42", "--pace", pace, "--rate", "0")
}

func enterFen(t *testing.T, b browser, pace string) touchPlayer {
	ann := touchPlayer{b.open(startFen(t, pace).pageURL(), smallScreen)}
	ann.shows("#question", nameQuestion)
	ann.send("Ann")
	ann.shows("#where", "Ferry Landing")
	return ann
}

// tapPassing taps a button of the passing row. If the row has no room for it, it is tapped in the dialog that lists them all.
func (th touchPlayer) tapPassing(selector string) {
	th.t.Helper()
	button := "$(`#passing " + selector + "`)"
	th.until("!!" + button)
	if th.eval(button+".hidden") != "true" {
		th.tap("#passing " + selector)
		return
	}
	th.tap("#passing .all")
	th.tap("#gear " + selector)
}

func (th touchPlayer) attackTheEel() {
	th.t.Helper()
	for _, room := range []string{"Boardwalk", "Nest"} {
		th.tap("#steady [data-line=east]")
		th.shows("#where", room)
	}
	th.tapPassing(".folk")
	th.tap("#gear [data-line^=attack]")
	th.shows(".foe", "Marsh eel")
}

func browserExploresARealm(t *testing.T, b browser) {
	// The pace is so slow that no round is played during the test.
	ann := enterFen(t, b, "1m")
	for _, size := range []viewport{sidewaysScreen, shortPhoneScreen, smallScreen} {
		ann.resize(size)
		for _, selector := range []string{".pips", ".experience", "#map .stair", "#open-map", "#steady > :last-child"} {
			ann.middle(selector)
		}
		ann.until("$('#scroll').clientHeight >= 90 && $('#panel').scrollWidth <= $('#panel').clientWidth")
	}
	ann.tapPassing("[data-opens='thing fen/sign']")
	ann.shows("#gear-title", "<i>sign</i>")
	ann.tap("#gear [data-line^=read]")
	ann.shows("#story", "No swimming.")

	ann.tap("#map [data-line=southeast] .reach")
	ann.shows("#where", "Mud <b>Bank</b>")
	ann.until("$('#map .map').ariaLabel.includes('Ferry Landing: 1 north and 1 west, a way down')")
	ann.tap("#map [data-line='walk #7'] .reach")
	ann.shows("#where", "Ferry Landing")
	ann.shows("#story", "walk Ferry Landing")

	ann.attackTheEel()
	ann.fightsOnEveryScreen()
	ann.tap("#steady [data-line=guard]")
	ann.shows("#story", "You will guard")
	ann.tap("#prompt .primary")
	ann.shows("#story", "You will attack")
}

// tapsPastTheEndOfTheFight taps Attack again and again, on the spot where West will be. Only the last tap, which follows a pause, may
// count as West.
func (th touchPlayer) tapsPastTheEndOfTheFight() {
	th.t.Helper()
	const echoes = "document.querySelectorAll('#story kbd')"
	x, y := th.middle("#steady [data-line=attack]")
	// The page's clock is the test's, so the taps are as far apart on any machine.
	th.eval("(window.clock = performance.now(), performance.now = () => clock)")
	tapAfter := func(milliseconds string) {
		th.eval("(clock += " + milliseconds + ", window.tapped = false, addEventListener('click', () => tapped = true, { once: true }))")
		th.tapAt(x, y)
		th.until("tapped")
	}
	for th.sees(".foe") {
		th.turn(func() { tapAfter("550") })
	}
	for range 3 {
		tapAfter("550")
	}
	th.send("say done")
	th.shows("#story", "You say: done")
	th.until("[..." + echoes + "].at(-2).textContent === 'attack'")
	tapAfter("1100")
	th.until("[..." + echoes + "].at(-1).textContent === 'west'")
	th.eval("(start => performance.now = () => clock + Date.now() - start)(Date.now())")
}

func browserFightsInARealm(t *testing.T, b browser) {
	ann := enterFen(t, b, "0")
	ann.send("settings wait on")
	ann.attackTheEel()

	ann.tapsPastTheEndOfTheFight()
	ann.shows("#where", "Boardwalk")

	ann.shows("#facts", "Coins40")
	ann.tap("#open-map")
	ann.tap("#gear .map [data-line='walk #7'] .reach")
	ann.shows("#where", "Ferry Landing")
	ann.tapPassing("[data-opens=shop]")
	ann.shows("#gear", "you have 40 coins", "20 coins")
	ann.tap("#gear [data-line^='buy #']")
	ann.shows("#facts", "Coins20")
	ann.shows("#gear", "you have 20 coins", "You buy")
	ann.tap("#close-gear")
	ann.withGear("wear")
	ann.tap("#open-gear")
	ann.until("[...document.querySelectorAll(`#gear li`)].some((item) => item.innerText.includes('Reed cap') && item.innerText.includes('Remove'))")

	ann.play("#gear [aria-label='Remove: reed cap']")
	ann.tap("#close-gear")
	ann.tapPassing("[data-opens=shop]")
	ann.shows("#gear", "In your pack", "Sell for")
	ann.until("!$('#gear [data-line^=wear]')")
	ann.tap("#gear [data-line^='sell #']")
	ann.shows("#story", "You sell")
}

func browserTapsWhatARealmInvites(t *testing.T, b browser) {
	s := startFen(t, "0")
	ann := touchPlayer{b.open(s.pageURL(), phoneScreen)}
	ann.shows("#question", nameQuestion)
	ann.send("Ann")
	ann.tapPassing("[data-line='choices lift plank']")
	ann.shows("#story", "Lift plank", "only mud")
	ann.tapPassing("[data-opens=details]")
	ann.tap("#gear [data-line='look planks']")
	ann.shows("#gear .news", "One is loose.")
	ann.tap("#close-gear")
	ann.tap("#passing .all")
	ann.tap("#gear .folk")
	ann.tap("#gear [data-line$=eels]")
	ann.shows("#story", "They bite.")

	ann.tap("#open-boards")
	ann.tap("#boards [data-line=top]")
	ann.shows("#story", "top level")

	bob := s.tcp()
	bob.send("Bob")
	ann.tapPassing("[data-opens=heroes]")
	ann.tap("#gear [data-line='follow Bob']")
	ann.shows("#gear", "Stop following Bob")
	ann.tap("#gear [data-starts='say ']")
	ann.until("$('#line').value === 'say ' && !$('#gear').open")

	ann.tap("#help")
	ann.shows("#latest", "More")
	ann.until("$('#below').getBoundingClientRect().top >= $('#scroll').getBoundingClientRect().bottom")
	bob.send("say Over here")
	ann.shows("#missed", "Bob says: Over here")
	ann.tap("#missed")
	ann.until(inStory("$('#story').lastElementChild") + " && !$('#missed p')")
}
