//go:build unix

package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func browserBuilds(t *testing.T, b browser) {
	s := startServer(t, "--builders", "all")
	bob := s.ssh("-i", newKey(t).private).login("Bob")
	ann := b.open(s.pageURL(), desktopScreen).login("Ann")
	for _, step := range [][2]string{{"password", "New password"}, {"sesame-open", "The same password"}} {
		ann.send(step[0])
		ann.shows("#question", step[1])
	}
	ann.send("sesame-open")
	ann.shows("#story", "Password saved")
	ann.send("build new fen")
	ann.shows("#plan [aria-current]", "The first room")
	ann.send("builders add Bob")
	ann.shows("#story", "Bob is now a builder")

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
