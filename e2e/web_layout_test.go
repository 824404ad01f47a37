//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// inStory is a script that says whether the top of an element can be seen in the story.
func inStory(element string) string {
	return "((r, s) => r?.top >= s.top && r.top < s.bottom - 16)((" + element + ")?.getBoundingClientRect(), $('#scroll').getBoundingClientRect())"
}

func browserKeepsAPassageInSight(t *testing.T, b browser) {
	const lastEcho = "[...document.querySelectorAll('[data-type=echo]')].at(-1)"
	s := startServer(t, "--seed", "42", "--pace", "0", "--rate", "0")
	ann := b.open(s.pageURL(), smallScreen).login("Ann")
	ann.send("play belfry")
	ann.shows("#where", "The Drowned Abbey")
	ann.shows("#latest", "More")
	ann.until(inStory(lastEcho))

	ann.paste(strings.Join(belfryWalkthrough(t), "\n"))
	ann.shows("#story", "The sea stops", "back at the start")
	ann.until(inStory(lastEcho + ".nextElementSibling"))
	ann.shows("#latest", "More")
	for ann.eval("$('#latest').hidden") != "true" {
		top := ann.eval("$('#scroll').scrollTop")
		ann.tap("#latest")
		ann.until("(by => by > 0 && by < $('#scroll').clientHeight)($('#scroll').scrollTop - " + top + ")")
		// The next frame comes after the scroll event.
		ann.eval("new Promise(requestAnimationFrame)")
	}
	ann.until(inStory("$('#story').lastElementChild"))
}

func browserKeepsButtonsStill(t *testing.T, b browser) {
	const places = "[...document.querySelectorAll('#choices button')].map(b => b.dataset.line + JSON.stringify(b.getBoundingClientRect()))"
	s := startServer(t, "--seed", "42", "--pace", "0")
	ann := b.open(s.pageURL(), phoneScreen).login("Ann")
	ann.send("play arena standard medium")
	ann.shows("#choices", "Attack", "Auto")
	ann.middle("#choices [data-line='attack 2']")
	before := ann.eval(places)
	for ann.eval("!!$('#choices [aria-disabled]')") != "true" {
		told := ann.eval("$('#story').childElementCount")
		ann.tap("#choices [data-line='attack 1']")
		ann.until("!!$('#choices [aria-disabled]') || $('#story').childElementCount > 1 + " + told)
	}
	if after := ann.eval(places); after != before {
		t.Errorf("an enemy fell, and the buttons moved from\n%s\nto\n%s", before, after)
	}

	// The battle ends as a finger comes down, and the camp's buttons take the place of its own.
	ann.eval(`new MutationObserver((_, observer) => {
		const again = $("#choices [data-line=again]");
		if (again) { again.click(); observer.disconnect(); }
	}).observe($("#steady"), { childList: true })`)
	ann.tap("#choices [data-line=auto]")
	ann.shows("#choices", "Again")
	ann.send("say done")
	ann.shows("#story", "You say: done")
	lacks(t, ann.eval("[...document.querySelectorAll('#story kbd')].map(k => k.textContent)"), "again")
}

func browserFitsSmallScreens(t *testing.T, b browser) {
	s := startServer(t, slowFightFlags...)
	ann := b.open(s.pageURL(), phoneScreen).login("Ann")
	fits := func(also func()) {
		t.Helper()
		for _, size := range []viewport{{844, 340, true}, {667, 331, true}, smallScreen, phoneScreen} {
			ann.resize(size)
			ann.until("(p => p.scrollHeight <= p.clientHeight && p.scrollWidth <= p.clientWidth)($('#panel'))")
			ann.until("(s => s.clientHeight >= 130 && s.scrollWidth === s.clientWidth)($('#scroll'))")
			ann.shows(".legend .digits", "monsters")
			ann.middle("#line")
			also()
		}
	}
	ann.tap("#map [data-line=east]")
	ann.shows("#story", "Ann at 0,1")
	fits(func() {
		// Every corner of a 44 px square reaches the way, wherever the pointer is a finger.
		for _, way := range []string{"west", "south", "east"} {
			x, y := ann.middle("#map [data-line=" + way + "] .reach")
			ann.until(fmt.Sprintf(`(matchMedia("(pointer: coarse)").matches ? [-21.5, 21.5] : [0]).every((dx, _, both) => both.every(dy =>
				document.elementFromPoint(%v + dx, %v + dy).closest("[data-line]")?.dataset.line === %q))`, x, y, way))
		}
	})
	if ann.eval("matchMedia('(pointer: coarse)').matches") == "true" {
		const whole = "$('#map .map').getBoundingClientRect().width <= $('#map').clientWidth + 1"
		for _, wanted := range []string{whole, "!(" + whole + ")"} {
			ann.tap("#zoom")
			ann.until(wanted)
		}
	}
	ann.send("east")
	ann.shows(".bar.enemy", "Monster")
	ann.send("south")
	ann.shows("#choices", "Stop")
	fits(func() { ann.middle("#choices [data-line=stop]") })
}

func browserFitsRecords(t *testing.T, b browser) {
	name := strings.Repeat("W", 20)
	ann := b.open(startServer(t, "--seed", "42", "--pace", "0").pageURL(), smallScreen).login(name)
	ann.paste("play arena survival easy\nnext\nretire\nagain\nnext\nretire\n")
	ann.until("document.querySelectorAll('[data-type=summary]').length === 2")
	ann.send("history")
	ann.shows("#story > :last-child table", "run 1", "run 2")
	ann.until("$('#scroll').scrollWidth === $('#scroll').clientWidth")
	ann.until("(rows => rows.length === 2 && getComputedStyle(rows[1]).borderTopWidth === '1px')($('#story > :last-child table').rows)")

	ann.tap("#open-boards")
	ann.shows("#boards", name)
	ann.until("$('#board-list').scrollWidth === $('#board-list').clientWidth")
}

func browserCopiesACard(t *testing.T, b browser) {
	ann := b.open(startServer(t, "--seed", "42").pageURL(), desktopScreen).login("Ann")
	// The cards hold commands, so that pasting one shows what was copied. Plain HTTP has no navigator.clipboard.
	for _, way := range []string{"clipboard", "selection"} {
		ann.eval(fmt.Sprintf(`import(new URL("js/entries.js", location)).then(({ entryFor }) =>
			$("#story").replaceChildren(entryFor({ type: "report", blocks: [{ kind: "card", text: "say <b>one\nsay by %s" }] })))`, way))
		ann.until("getComputedStyle($('.card pre')).fontFamily.includes('monospace')")
		ann.click(".card button")
		ann.shows(".card", "Copied.")
		ann.click("#line")
		ann.press("v", chromedp.ModifierCtrl)
		ann.shows("#story", "You say: <b>one", "You say: by "+way)
		ann.eval("delete Navigator.prototype.clipboard")
	}
}
