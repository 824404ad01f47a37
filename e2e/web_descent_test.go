//go:build unix

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var (
	shortPhoneScreen = viewport{390, 664, true}
	sidewaysScreen   = viewport{667, 331, true}
)

// A touchPlayer plays the Descent by what the page shows, whatever the seed has put there.
type touchPlayer struct{ *browserTab }

func startDescent(t *testing.T, b browser) touchPlayer {
	ann := touchPlayer{b.open(startServer(t, "--seed", "42", "--pace", "0", "--rate", "0").pageURL(), smallScreen).login("Ann")}
	ann.enter()
	return ann
}

func (th touchPlayer) enter() {
	th.t.Helper()
	th.tap("#choices [data-line=play]")
	th.play("#story > :last-child [data-line='play descent']")
	th.shows("#where", "floor 1, 0,0")
}

func (th touchPlayer) sees(selector string) bool {
	return th.eval(fmt.Sprintf("!!$(%q)", selector)) == "true"
}

// turn does something that sends a line, and waits for the question that follows.
func (th touchPlayer) turn(do func()) {
	th.t.Helper()
	const echoes = "document.querySelectorAll('[data-type=echo]').length"
	before := th.eval(echoes)
	do()
	th.until(echoes + " > " + before + " && $('#question').textContent !== 'Your command'")
}

func (th touchPlayer) play(selector string) {
	th.t.Helper()
	th.turn(func() { th.tap(selector) })
}

func (th touchPlayer) choose(line string) {
	th.t.Helper()
	th.play("#choices [data-line^='" + line + "']")
}

func (th touchPlayer) withGear(verb string) {
	th.t.Helper()
	th.tap("#open-gear")
	th.play("#gear [data-line^='" + verb + " ']")
	if th.eval("$('#gear').open") == "true" {
		th.tap("#close-gear")
	}
	th.until("!$('#gear').open")
}

// advance takes one step towards the stairs, or wins a round, or starts again after a death.
func (th touchPlayer) advance() {
	th.t.Helper()
	switch {
	case !th.sees(".pips"):
		th.enter()
	case th.sees(".foe"):
		th.choose("auto")
	case th.sees("#map [data-line=east]"):
		th.play("#map [data-line=east] .reach")
	default:
		th.choose("south")
	}
}

// reach advances until the page has an element that matches. It takes any stairs that it finds on the way.
func (th touchPlayer) reach(selector string) {
	th.t.Helper()
	for range 200 {
		switch {
		case th.sees(selector):
			return
		case th.sees("#choices [data-line=descend]"):
			th.choose("descend")
		default:
			th.advance()
		}
	}
	th.t.Fatalf("never came to %s", selector)
}

// fightsOnEveryScreen checks that a round can be read, and each order reached, with no scrolling.
func (th touchPlayer) fightsOnEveryScreen() {
	th.t.Helper()
	for _, size := range []viewport{sidewaysScreen, shortPhoneScreen, smallScreen} {
		th.resize(size)
		for _, selector := range []string{".pips", ".foe.targeted .plan", ".foe:last-child button:last-child", "#steady > :last-child", "#open-gear"} {
			th.middle(selector)
		}
		th.until("$('#scroll').clientHeight >= 90 && $('#panel').scrollWidth <= $('#panel').clientWidth")
	}
}

func browserFightsInTheDescent(t *testing.T, b browser) {
	const places = "[...document.querySelectorAll('#foes button, #choices button')].map(b => b.dataset.line + JSON.stringify(b.getBoundingClientRect()))"
	ann := startDescent(t, b)
	ann.withGear("drop")
	ann.choose("take ")
	ann.shows("#story", "You take")

	ann.reach(".foe")
	ann.fightsOnEveryScreen()
	ann.until(`/^Attack \d+\. .+, \d+ of \d+ health, .+ Your target\.$/.test($('.targeted button').ariaLabel)`)
	ann.until("$('#story [data-type=intents]').textContent.includes($('.foe .plan').textContent)")
	before, pips := strings.Split(ann.eval(places), "},"), ann.eval("document.querySelectorAll('.pip.full').length")
	ann.choose("guard")
	if ann.sees(".foe") {
		ann.until("document.querySelectorAll('.pip.full').length < " + pips + " || !!$('.foe [aria-disabled]')")
		after := ann.eval(places)
		if i := slices.IndexFunc(before, func(place string) bool { return !strings.Contains(after, place) }); i >= 0 {
			t.Errorf("a round has moved %s, among\n%s", before[i], after)
		}
	}

	ann.reach(".foe")
	ann.play(".foe button:first-child:not([aria-disabled])")
	ann.shows("#story", "You hit")
}

func browserIgnoresSpareTaps(t *testing.T, b browser) {
	ann := startDescent(t, b)
	ann.reach(".foe")
	ann.tapsPastTheEndOfTheFight()
}

func browserPlaysTheDescentByTouch(t *testing.T, b browser) {
	const lastEcho = "[...document.querySelectorAll('[data-type=echo]')].at(-1)"
	ann := startDescent(t, b)
	for _, order := range []func(){
		func() { ann.play(".foe button + button:not([aria-disabled])") },
		func() { ann.withGear("use") },
		// An empty line attacks.
		func() { ann.play("#prompt .primary") },
		func() { ann.choose("flee") },
	} {
		ann.reach(".foe")
		order()
		ann.until("(next => next !== null && next.dataset.type !== 'refused')(" + lastEcho + ".nextElementSibling)")
	}

	ann.resize(sidewaysScreen)
	ann.reach("#map .note")
	ann.until("$('#map .map').ariaLabel.includes('smelled')")
	ann.reach("#choices [data-line=escape]")
	ann.choose("escape")
	ann.shows("#story", "Run over")

	ann.resize(shortPhoneScreen)
	ann.enter()
	ann.reach("#choices [data-line=descend]")
	ann.choose("descend")
	ann.shows("#where", "floor 2")
}
