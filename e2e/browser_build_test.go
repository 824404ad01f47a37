//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// startBuilding gives Ann a password and the realm fen.
func (b browser) startBuilding(address string, size viewport) *browserTab {
	ann := b.open(address, size).login("Ann")
	for _, step := range [][2]string{{"password", "New password"}, {"sesame-open", "The same password"}} {
		ann.send(step[0])
		ann.shows("#question", step[1])
	}
	ann.send("sesame-open")
	ann.shows("#story", "Password saved")
	ann.send("build new fen")
	ann.shows("#plan [aria-current]", "The first room")
	return ann
}

func browserBuilds(t *testing.T, b browser) {
	s := startServer(t, "--builders", "all")
	bob := s.ssh("-i", newKey(t).private).login("Bob")
	ann := b.startBuilding(s.pageURL(), desktopScreen)
	ann.send("builders add Bob")
	ann.shows("#story", "Bob is now a builder")
	ann.send("builders give Bob all")
	ann.shows("#story", "Bob now has the whole realm")

	ann.click("#plan [data-does='dig north']")
	ann.shows("#ask", "Dig north")
	ann.press("Mud <b>Bank</b>" + kb.Enter)
	ann.shows("#plan [aria-current]", "Mud <b>Bank</b>")
	ann.click("[data-does='create monster']")
	ann.shows("#ask", "New monster")
	ann.press("an eel" + kb.Enter)
	ann.shows("#form-title", "an eel")
	ann.click("#form [data-key=line] textarea")
	ann.press("An <i>eel</i> coils here.")

	bob.send("build fen", "set eel line It basks.", "set eel level 4", "dig west Reed Bed")
	bob.expect("Dug west")
	ann.shows("#plan", "Reed Bed")
	ann.press(kb.Escape)
	ann.shows("#form-words", "not saved")
	ann.click("#form-save")
	ann.shows("#form [data-key=line] .problem", "It basks.")
	ann.until("$('#form [data-key=level] input').value === '4'")
	// Without this, the page would ask before it reloads.
	ann.eval("BeforeUnloadEvent.prototype.preventDefault = () => {}")
	ann.reload()
	ann.shows("#form [data-key=line] .problem", "It basks.")
	ann.shows("#form-words", "to save replaces theirs")
	ann.click("#form-save")
	ann.shows("#story", "Saved the monster fen/eel")

	ann.click("[data-does='place monster fen/eel']")
	ann.shows("#story", "Placed the monster eel")
	ann.click("#plan [data-room='fen/start']")
	ann.shows("#plan [aria-current]", "The first room")
	ann.click("#plan [data-room^='fen/mud']")
	ann.shows("#story", "An <i>eel</i> coils here.")
	ann.until("!$('#story b, #story i, #editor b')")
}

func TestBrowserEditor(t *testing.T) {
	t.Parallel()
	newTab := startChromium(t)
	t.Run("sends identities", func(t *testing.T) { editorSendsIdentities(t, browser{t, newTab}) })
	t.Run("takes a script through a reconnect", func(t *testing.T) { editorTakesAScript(t, browser{t, newTab}) })
}

func editorSendsIdentities(t *testing.T, b browser) {
	ann := b.startBuilding(startServer(t, "--builders", "all").pageURL(), desktopScreen)
	ann.paste("create area The Marsh\ngoto fen/start\ncreate item lock\ndig north Edge of the Marsh\n")
	ann.shows("#plan [aria-current]", "Edge of the Marsh")

	ann.click("[data-does=door]")
	ann.click("#ask [data-key=name] input")
	ann.press("locked door with iron bars" + kb.Tab + "lock" + kb.Enter)
	ann.shows("#story", "The locked door with iron bars south is locked, on both sides. Its key is lock.")
	ann.until("!!$('#plan .door.locked')")
	ann.click("[data-does=door]")
	ann.until("$('#ask [data-key=name] input').value === 'locked door with iron bars' && $('#ask [data-key=key] input').value === 'lock'")
	ann.click("#ask-cancel")

	ann.click("[data-does=undo]")
	ann.until("!$('#plan .door')")
	ann.click("[data-does=redo]")
	ann.until("!!$('#plan .door')")

	ann.paste("dig east The Reeds\nwest\n")
	ann.until("document.querySelectorAll('#plan [aria-label*=Reeds]').length > 0")
	ann.shows("#plan [aria-current]", "Edge of the Marsh")
	choose := func(way string) {
		t.Helper()
		ann.eval(fmt.Sprintf("$('#ask select').value = %q, $('#ask select').dispatchEvent(new Event('change'))", way))
	}
	ann.click("[data-does=door]")
	ann.click("#ask [data-key=name] input")
	ann.press("wicket")
	choose("south")
	ann.until("$('#ask [data-key=name] input').value === 'wicket' && $('#ask [data-key=key] input').value === 'lock'")
	choose("east")
	ann.until("$('#ask [data-key=name] input').value === 'wicket' && $('#ask [data-key=key] input').value === ''")
	ann.click("#ask-cancel")

	ann.click("[aria-label='Go to The Marsh']")
	ann.shows("#area-title", "The Marsh")
}

func editorTakesAScript(t *testing.T, b browser) {
	const box = "#form [data-key=script] textarea"
	proxy := startServer(t, "--builders", "all").webProxy()
	ann := b.startBuilding(proxy.url, desktopScreen)
	holds := func(script string) {
		t.Helper()
		ann.until(fmt.Sprintf("$(%q).value === %q", box, script))
	}
	ann.click("#room-tools .primary")
	ann.shows("#form-title", "The first room")
	ann.eval("$('#form-fields').scrollTop = 1e4")
	ann.click(box)
	ann.press("def on_enter(hero):" + kb.Enter)
	proxy.cut(func() {
		ann.shows("#connection", "lost")
		ann.press(kb.Tab + "pa")
	})
	ann.until("$('#connection').textContent === '' && !$('#editor').hidden && !$('#editor').hasAttribute('data-waits')")
	ann.press("ss")
	holds("def on_enter(hero):\n    pass")

	ann.press(kb.Tab, chromedp.ModifierShift)
	holds("def on_enter(hero):\npass")
	ann.click("#form [data-tool=undo]")
	holds("def on_enter(hero):\n    pass")
	ann.click("#form [data-tool=redo]")
	holds("def on_enter(hero):\npass")
	ann.click("#form [data-tool=undo]")

	ann.press(kb.Escape + kb.Tab)
	ann.until("document.activeElement.id === 'form-close' && $('#form-words').textContent === ''")
	ann.click("#form [aria-expanded]")
	ann.shows("#form .script-help", "on_enter(hero)")
	ann.resize(phoneScreen)
	ann.until("$('#form-fields').scrollWidth === $('#form-fields').clientWidth")

	// On a phone the help opens below the script, so it has to scroll into view.
	const helpButton = "$('#form .script-tools [aria-expanded]')"
	ann.eval(helpButton + ".click(), $('#form-fields').scrollTop = 0, " + helpButton + ".click()")
	ann.until("$('#form .script-help').getBoundingClientRect().bottom <= $('#form-fields').getBoundingClientRect().bottom + 1")
	ann.click("#form-save")
	ann.shows("#story", "Saved the room fen/start")
}

func TestAFormIsSavedThroughAnotherGateway(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.flags = []string{"--builders", "all"}
	c.node("world")
	left, right := c.node("gateway"), c.node("gateway")
	left.awaitWorlds(1)
	right.awaitWorlds(1)
	ann := left.pageSocket("")
	ann.send("Ann", "password", "sesame-open", "sesame-open", "build new fen")
	ann.expect("[room fen/start")

	const edit = `{"key": "room fen/start", "base": "name = 'The first room'", "changes": {"description": "Planks on stilts."}}`
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, right.pageURL()+"api/build/fen/form", strings.NewReader(edit))
	check(t, err)
	request.Header.Set("Catacomb-Token", ann.token())
	response, err := (&http.Client{Timeout: patience}).Do(request)
	check(t, err)
	defer response.Body.Close()
	contains(t, response.Status, "200")
	ann.send("look")
	ann.expect("Planks on stilts.")
}
