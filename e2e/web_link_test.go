//go:build unix

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func browserWaitsForAName(t *testing.T, b browser) {
	s := startServer(t, "--seed", "42", "--login-timeout", "2s")
	ann := b.open(s.pageURL(), desktopScreen)
	ann.until("document.body.dataset.link === 'ended'")
	ann.shows("#question", nameQuestion)
	lacks(t, ann.eval("document.body.innerText"), "too long", "disconnected", "Connect again")
	ann.paste("Ann\npassword\nhunter22\nhunter22\n")
	ann.shows("#story", "Ann at 0,0", "Password saved.")
	ann.until("document.querySelectorAll('[data-type=greeting]').length === 1")

	// A late password must not be taken for a name.
	ann.paste("login\nAnn\n")
	ann.shows("#connection", "You are disconnected.")
	ann.send("hunter22")
	ann.editing("hunter22")
	ann.shows("#reconnect", "Connect again")
}

func browserForgetsTheLastHero(t *testing.T, b browser) {
	s := startServer(t, "--seed", "42")
	tab := b.open(s.pageURL(), desktopScreen)
	forgets := func(name string, leave func()) {
		t.Helper()
		tab.login(name).send("say a private matter")
		tab.shows("#story", "You say: a private matter")
		leave()
		tab.until("!document.body.textContent.includes('private matter') && $('#panel').hidden")
		tab.click("#line")
		tab.press(kb.ArrowUp)
		tab.editing("")
	}
	forgets("Ann", func() {
		tab.send("login")
		tab.send("yes")
		tab.shows("#question", nameQuestion)
	})
	forgets("Bob", func() {
		tab.send("quit")
		tab.shows("#connection", "You are disconnected.")
		tab.shows("#story", "Farewell, Bob.")
	})
	tab.click("#reconnect")
	tab.shows("#question", nameQuestion)
	lacks(t, tab.eval("document.body.textContent"), "Bob")
	forgets("Cat", func() {
		tab.send("delete")
		tab.send("Cat")
	})
}

func browserTellsOfAStall(t *testing.T, b browser) {
	s := startServer(t, "--seed", "42")
	proxy := s.webProxy()
	ann, bob := b.open(proxy.url, desktopScreen).login("Ann"), s.tcp().login("Bob")

	// A stall that passes delivers what was on its way, and what was typed meanwhile stays in the field.
	holding(&proxy.toServer, func() {
		ann.send("say one")
		ann.shows("#connection", "stalled")
		ann.send("say two")
		ann.editing("say two")
	})
	ann.shows("#story", "You say: one")
	ann.send("")
	ann.shows("#story", "You say: two")

	// The page cannot know that this line was played, so it asks.
	holding(&proxy.toPage, func() {
		ann.send("say three")
		bob.expect("Ann says: three")
		proxy.cut(func() { ann.shows("#connection", "lost") })
	})
	ann.shows("#unsent", "“say three” may not have arrived.")
	ann.click("#drop-unsent")

	proxy.cut(func() {
		ann.shows("#connection", "lost")
		ann.paste("say four\nsay five\n")
	})
	ann.shows("#unsent", "“say four” and 1 more")
	ann.click("#send-unsent")
	bob.expect("Ann says: five")
	for _, word := range []string{"one", "two", "three", "four", "five"} {
		occurs(t, bob.out.String(), "Ann says: "+word, 1)
	}

	// A password is not kept.
	ann.send("password")
	ann.until("$('#line').type === 'password'")
	holding(&proxy.toPage, func() {
		ann.send("hunter22")
		proxy.cut(func() { ann.shows("#connection", "lost") })
	})
	ann.until("$('#connection').textContent === '' && $('#question').textContent !== 'Your command'")
	ann.press(kb.Escape)
	ann.shows("#question", wayQuestion)
	ann.until("$('#unsent').hidden && !document.body.textContent.includes('hunter22')")
}

func TestAPingIsAnsweredAndIsNotALine(t *testing.T) {
	t.Parallel()
	ann := startServer(t).pageSocket("")
	ann.login("Ann")
	lacks(t, ann.out.String(), "[pong]")
	ann.frame(`{"ping": 7}`)
	ann.frame(`{"line": "say hello", "ping": 8}`)
	occurs(t, ann.expect("[pong] 7", "[pong] 8", "You say: hello"), "[echo] \n", 0)
}
