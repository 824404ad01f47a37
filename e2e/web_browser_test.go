//go:build unix

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Each server's port is an origin of its own, so no page sees another test's storage.
var browserTests = []struct {
	name      string
	run       func(*testing.T, browser)
	inFirefox bool
}{
	{"shows an enemy", browserShowsAnEnemy, false},
	{"fights beside an SSH hero", browserFightsBesideSSH, false},
	{"keeps markup as text", browserKeepsMarkupAsText, false},
	{"comes back to its guest", browserComesBack, true},
	{"is played by keyboard", browserByKeyboard, false},
	{"is played by touch", browserByTouch, true},
	{"fights in the Descent", browserFightsInTheDescent, true},
	{"plays the Descent by touch", browserPlaysTheDescentByTouch, false},
	{"ignores spare taps after a fight", browserIgnoresSpareTaps, false},
	{"explores a realm by touch", browserExploresARealm, true},
	{"fights in a realm by touch", browserFightsInARealm, false},
	{"taps what a realm invites", browserTapsWhatARealmInvites, false},
	{"builds by click and form", browserBuilds, false},
	{"follows and bounds the story", browserFollowsTheStory, false},
	{"keeps the start of a passage in sight", browserKeepsAPassageInSight, false},
	{"keeps buttons still", browserKeepsButtonsStill, false},
	{"fits small screens", browserFitsSmallScreens, true},
	{"fits records", browserFitsRecords, false},
	{"copies a card", browserCopiesACard, true},
	{"waits for a name", browserWaitsForAName, false},
	{"forgets the last hero", browserForgetsTheLastHero, false},
	{"tells of a stall", browserTellsOfAStall, false},
}

// TestBrowser gives each test a Chromium of its own, so that they run side by side and share no focus or clipboard.
func TestBrowser(t *testing.T) {
	t.Parallel()
	for _, test := range browserTests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			test.run(t, browser{t, startChromium(t)})
		})
	}
}

func TestBrowserFirefox(t *testing.T) {
	t.Parallel()
	newTab := startFirefox(t)
	for _, test := range browserTests {
		if test.inFirefox {
			t.Run(test.name, func(t *testing.T) { test.run(t, browser{t, newTab}) })
		}
	}
}

func browserShowsAnEnemy(t *testing.T, b browser) {
	ann := b.open(startServer(t, slowFightFlags...).pageURL(), desktopScreen).login("Ann")
	ann.send("east")
	ann.send("east")
	ann.shows(".bar.enemy", "Monster", "/ 25")

	ann.resize(phoneScreen)
	x, y := ann.middle("#choices [data-line=east]")
	ann.tap("#choices [data-line=east]")
	ann.shows("#facts", "Waitingeast")
	if nowX, nowY := ann.middle("#choices [data-line=east]"); nowX != x || nowY != y {
		t.Errorf("East has moved from %v,%v to %v,%v", x, y, nowX, nowY)
	}
	ann.tap("#choices [data-line=stop]")
	ann.shows("#story", "forget 1 waiting command")
}

func browserFightsBesideSSH(t *testing.T, b browser) {
	seed := findSeed(t, monsterTwoEast)
	s := startServer(t, "--seed", seed, "--pace", "700ms")
	ann, bob := b.open(s.pageURL(), desktopScreen).login("Ann"), s.ssh().login("Bob")
	s.bobJoinsFight(seed, bob, func() {
		ann.click("#map [data-line=east]")
		ann.shows("#story", "Ann at 0,1 with 98 health")
		ann.shows("#panel", "Health98 / 100", "Exit11 moves", "HereBob")
		ann.click("#map [data-line=east]")
	}, func() { ann.shows("#panel", "Health100 / 100") })
	bob.expect("Ann hits Monster", "has been defeated!", "You take 15 gold")
	ann.shows("#story", "Bob hits Monster", "You hit for", "You take 15 gold")
	ann.until("!$('.bar.enemy')")
}

func browserKeepsMarkupAsText(t *testing.T, b browser) {
	const markup = `<img src=x onerror=alert(1)><b>bold</b> &amp;`
	s := startServer(t, "--seed", "42")
	ann, bob := b.open(s.pageURL(), desktopScreen).login("Ann"), s.tcp().login("Bob")
	bob.send("say "+markup, "emote "+markup, "tell Ann "+markup, "shout "+markup)
	ann.paste("say " + markup + "\n")
	ann.shows("#story", "Bob says: "+markup, "* Bob "+markup, "Bob tells you: "+markup, "Bob shouts: "+markup, "You say: "+markup)
	ann.until("!$('#story img, #story b')")
}

func browserComesBack(t *testing.T, b browser) {
	s := startServer(t, "--seed", findSeed(t, monsterTwoEast))
	proxy := s.webProxy()
	ann := b.open(proxy.url, desktopScreen).login("Ann")
	ann.send("east")
	ann.shows("#story", "Ann at 0,1")

	ann.reload()
	ann.shows("#story", "Welcome back, Ann.", "Ann at 0,1 with 98 health")

	ann.press("say hal")
	proxy.cut(func() {
		ann.shows("#connection", "The connection is lost")
		ann.press(kb.Enter)
	})
	ann.shows("#question", wayQuestion)
	ann.send("f")
	ann.shows("#story", "You say: half")

	// A second tab leaves the first its hero, and a reopened one finds it.
	second := b.open(proxy.url, desktopScreen)
	second.shows("#story", "Ann is already online.")
	second.close()
	ann.close()
	eventually(t, "Ann is offline", func() bool { return len(s.who()) == 0 })
	ann = b.open(proxy.url, desktopScreen)
	ann.shows("#story", "Ann at 0,1 with 98 health")

	ann.send("password")
	ann.until("$('#line').type === 'password'")
	ann.press("hunt")
	proxy.cut(func() { ann.editing("") })
	ann.shows("#story", "so that was abandoned")
	ann.shows("#question", "Press Enter to go on")
	ann.send("er22")
	ann.shows("#question", wayQuestion)

	ann.send("quit")
	ann.shows("#connection", "You are disconnected.")
	ann.click("#reconnect")
	ann.shows("#question", nameQuestion)
	ann.until("$('#panel').hidden && localStorage.length + sessionStorage.length === 0")
}

func browserByKeyboard(t *testing.T, b browser) {
	s := startServer(t, "--seed", findSeed(t, monsterTwoEast))
	ann := b.open(s.pageURL(), desktopScreen)
	ann.shows("[role=log]", "With a screen reader, type: settings reader on")
	ann.login("Ann")
	ann.press(kb.ArrowRight, chromedp.ModifierShift)
	ann.shows("#story", "Ann at 0,1")

	// Pasted ahead of its question, a password never meets the password field.
	ann.paste("say one\r\npassword\nhunter2\nhunter2\nsay two")
	ann.shows("#story", "You say: one", "Password saved.", "You say: two")
	lacks(t, ann.eval("document.body.innerHTML"), "hunter2")
	ann.press("dra")
	for _, line := range []string{"say two", "password", "say one"} {
		ann.press(kb.ArrowUp)
		ann.editing(line)
	}
	ann.press(strings.Repeat(kb.ArrowDown, 3))
	ann.editing("dra")
	ann.press(strings.Repeat(kb.Backspace, 3))

	ann.paste("say " + strings.Repeat("long ", 20_000) + "\n")
	ann.shows("#story", "That line is too long")

	// A button keeps the focus while the game goes on, and typing takes it back.
	ann.press(kb.Tab+kb.Tab, chromedp.ModifierShift)
	ann.press(kb.Enter)
	ann.shows("#story > [data-type=turn]:last-child", "Ann at 0,1")
	ann.shows(":focus", "Look")
	ann.send("settings reader on")
	ann.until("!$('#panel').checkVisibility()")
	ann.send("map")
	ann.shows("#story", "You are at 0,1. The exit is 6 south and 5 east.")

	ann.send("password")
	ann.until("$('#line').type === 'password'")
	ann.press("hunt" + kb.Escape)
	ann.shows("#question", wayQuestion)
	ann.editing("")

	ann.send("login")
	ann.shows("#question", nameQuestion)
	ann.until("$('#panel').hidden && !$('#choices button')")
}

func browserByTouch(t *testing.T, b browser) {
	s := startServer(t, "--seed", "42", "--pace", "0")
	ann := b.open(s.pageURL(), phoneScreen).login("Ann")
	choose := func(line string) {
		t.Helper()
		ann.tap("#choices [data-line='" + line + "']")
	}
	choose("play")
	ann.tap("#story [data-line='play belfry']")
	ann.shows("#where", "The Drowned Abbey")
	ann.tap("#map [data-line=west]")
	ann.tap("#story [data-line='take lantern']")
	ann.shows("#facts", "Haslantern")

	ann.send("play arena")
	ann.shows("#question", "Leave the 1 object")
	ann.tap("#choices button:last-child")
	ann.shows("#question", "Which direction")
	ann.send("play arena")
	for _, line := range []string{"yes", "survival", "easy", "next"} {
		choose(line)
	}
	ann.shows("#facts", "Rounds1")
	choose("retire")
	ann.shows("#choices", "Again")
	ann.tap("#open-boards")
	ann.shows("#boards", "Arena, easy", "Ann")
	ann.tap("#close-boards")

	// A keyboard takes about half the screen.
	choose("again")
	ann.resize(viewport{390, 450, true})
	for _, selector := range []string{"#line", "#bars", "#story > :last-child"} {
		ann.middle(selector)
	}
	ann.until("document.documentElement.scrollWidth === 390 && $('#scroll').clientHeight > 150")
}

func browserFollowsTheStory(t *testing.T, b browser) {
	const atEnd = "(s => s.scrollHeight - s.scrollTop - s.clientHeight < 2)($('#scroll'))"
	s := startServer(t, "--seed", "42", "--rate", "0")
	ann, bob := b.open(s.pageURL(), desktopScreen).login("Ann"), s.tcp().login("Bob")
	// The story is nearly filled in one go, since each frame from the server costs a layout.
	ann.eval(`Promise.all(["story", "entries"].map(name => import(new URL("js/" + name + ".js", location))))
		.then(([{ addToStory }, { entryFor }]) => addToStory(Array.from({ length: 980 }, () => entryFor({ type: "said", text: "Earlier." }))))`)
	ann.paste(strings.Repeat("say on\n", 20) + "say enough")
	ann.shows("#story", "You say: enough")
	ann.until("$('#story').childElementCount === 1000 && " + atEnd)

	ann.press(kb.PageUp)
	ann.until("!" + atEnd)
	bob.send("say news")
	ann.shows("#story", "Bob says: news")
	ann.until("!" + atEnd)
	ann.click("#latest")
	ann.until("$('#latest').hidden && " + atEnd)
}
