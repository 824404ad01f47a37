//go:build unix

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestBrowserEditsRules(t *testing.T) {
	t.Parallel()
	ann := browser{t, startChromium(t)}.startBuilding(startServer(t, "--builders", "all").pageURL(), desktopScreen)
	ann.click("[data-does='create value']")
	ann.shows("#ask", "New value")
	ann.press("oxygen" + kb.Enter)
	ann.shows("#form-title", "oxygen")
	ann.click("#form [data-key=max] input")
	ann.press("10 * level" + kb.Enter)
	ann.shows("#story", "Saved the value oxygen")
	ann.send("show oxygen")
	ann.shows("#story", `max = "10 * level"`)
}
