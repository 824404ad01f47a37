//go:build unix

package e2e

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// firefoxPreferences stop its background networking. With no DNS it can reach
// only an address given by number, which is the test's own server.
const firefoxPreferences = `
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
user_pref("dom.push.connection.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.region.network.url", "");
user_pref("browser.newtabpage.enabled", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("ui.prefersReducedMotion", 1);
`

var bidiAddress = regexp.MustCompile(`WebDriver BiDi listening on (ws://\S+)\s`)

type bidiObject = map[string]any

// startFirefox runs Firefox headless with a new profile, and returns a function that opens a tab. The tabs share one WebDriver BiDi
// connection, so their tests take turns.
func startFirefox(t *testing.T) func(*testing.T) driver {
	t.Helper()
	profile, log := t.TempDir(), newRecording()
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600))
	program := externalCommand(t, "firefox-esr", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	program.Env = append(program.Env, "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1", "MOZ_CRASHREPORTER_DISABLE=1")
	program.Stderr = log
	launch(t, program, log)
	// The negative ID kills the whole process group that this test started.
	t.Cleanup(func() { _ = syscall.Kill(-program.Process.Pid, syscall.SIGKILL) })
	if !log.await(func(text string, _ bool) bool { return bidiAddress.MatchString(text) }) {
		t.Fatalf("Firefox has not started:\n%s", log)
	}
	conn, _, err := websocket.Dial(t.Context(), bidiAddress.FindStringSubmatch(log.String())[1]+"/session", nil) //nolint:bodyclose // Dial does
	check(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(-1)
	session := firefoxTab{t: t, conn: conn}
	session.call("session.new", bidiObject{"capabilities": bidiObject{}})
	session.call("session.subscribe", bidiObject{"events": []string{"log.entryAdded"}})
	return func(t *testing.T) driver {
		tab := &firefoxTab{t: t, conn: conn}
		tab.id = tab.call("browsingContext.create", bidiObject{"type": "tab"}).Context
		return tab
	}
}

type firefoxTab struct {
	t    *testing.T
	conn *websocket.Conn
	id   string
}

// A bidiResult has the fields of every result that is read here.
type bidiResult struct {
	Context          string
	Result           struct{ Value string }
	ExceptionDetails *struct{ Text string }
}

// call sends a command, and reads the console's entries until its answer comes.
func (tab *firefoxTab) call(method string, params bidiObject) bidiResult {
	tab.t.Helper()
	// The timeout is long, because the first command waits for a window to open.
	ctx, cancel := context.WithTimeout(context.Background(), 3*patience)
	defer cancel()
	check(tab.t, wsjson.Write(ctx, tab.conn, bidiObject{"id": 1, "method": method, "params": params}))
	for {
		var reply struct {
			Type, Message string
			Result        bidiResult
			Params        struct{ Level, Text string }
		}
		_, data, err := tab.conn.Read(ctx)
		check(tab.t, err)
		check(tab.t, json.Unmarshal(data, &reply))
		switch {
		case reply.Type == "success":
			return reply.Result
		case reply.Type == "error":
			tab.t.Fatalf("%s: %s", method, reply.Message)
		case reply.Params.Level == "error" || reply.Params.Level == "warn":
			tab.t.Errorf("the console has: %s", reply.Params.Text)
		}
	}
}

func (tab *firefoxTab) navigate(address string) {
	tab.call("browsingContext.navigate", bidiObject{"context": tab.id, "url": address, "wait": "complete"})
}

func (tab *firefoxTab) reload() {
	tab.call("browsingContext.reload", bidiObject{"context": tab.id, "wait": "complete"})
}

func (tab *firefoxTab) resize(size viewport) {
	tab.call("browsingContext.setViewport", bidiObject{"context": tab.id, "viewport": bidiObject{"width": size.width, "height": size.height}})
}

func (tab *firefoxTab) evaluate(script string) string {
	tab.t.Helper()
	result := tab.call("script.evaluate", bidiObject{"expression": script, "target": bidiObject{"context": tab.id}, "awaitPromise": true})
	if result.ExceptionDetails != nil {
		tab.t.Fatalf("%s: %s", script, result.ExceptionDetails.Text)
	}
	return result.Result.Value
}

// WebDriver has code points of its own for the keys that type nothing.
var (
	webDriverKeys = map[string]string{
		kb.Backspace: "\ue003", kb.Tab: "\ue004", kb.Enter: "\ue006", kb.Escape: "\ue00c",
		kb.PageUp: "\ue00e", kb.ArrowUp: "\ue013", kb.ArrowRight: "\ue014", kb.ArrowDown: "\ue015",
	}
	webDriverModifiers = map[chromedp.Modifier]string{chromedp.ModifierShift: "\ue008", chromedp.ModifierCtrl: "\ue009"}
)

func (tab *firefoxTab) press(keys string, modifiers ...chromedp.Modifier) {
	var actions []bidiObject
	add := func(kind, key string) { actions = append(actions, bidiObject{"type": kind, "value": key}) }
	for _, modifier := range modifiers {
		add("keyDown", webDriverModifiers[modifier])
	}
	for _, r := range keys {
		key := string(r)
		if special, found := webDriverKeys[key]; found {
			key = special
		}
		add("keyDown", key)
		add("keyUp", key)
	}
	for _, modifier := range modifiers {
		add("keyUp", webDriverModifiers[modifier])
	}
	tab.perform(bidiObject{"type": "key", "id": "keys", "actions": actions})
}

func (tab *firefoxTab) clickAt(x, y float64) {
	tab.perform(bidiObject{"type": "pointer", "id": "mouse", "actions": []bidiObject{
		{"type": "pointerMove", "x": int(x), "y": int(y)}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}})
}

// tapAt clicks, since desktop Firefox is not a touch screen.
func (tab *firefoxTab) tapAt(x, y float64) { tab.clickAt(x, y) }

func (tab *firefoxTab) perform(source bidiObject) {
	tab.call("input.performActions", bidiObject{"context": tab.id, "actions": []bidiObject{source}})
}

func (tab *firefoxTab) close() {
	if tab.id != "" {
		tab.call("browsingContext.close", bidiObject{"context": tab.id})
		tab.id = ""
	}
}
