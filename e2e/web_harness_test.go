//go:build unix

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
)

func (s *server) pageURL() string { return "http://" + s.address("http") + "/" }

// fetch returns the answer to a GET.
func (s *server) fetch(path string) (status int, header http.Header, body string) {
	s.t.Helper()
	response, err := (&http.Client{Timeout: patience}).Get(s.pageURL() + path)
	check(s.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	check(s.t, err)
	return response.StatusCode, response.Header, string(data)
}

// A pageSocket speaks the page's protocol with no browser. It records each
// message as its type in brackets, then its text.
type pageSocket struct {
	*client
	conn *websocket.Conn
}

// dialPage opens the page's WebSocket. The connection is nil unless the status is 101.
func (s *server) dialPage(origin string) (conn *websocket.Conn, status int) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	conn, response, err := websocket.Dial(ctx, s.pageURL()+"ws", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}) //nolint:bodyclose // Dial does
	if response == nil {
		s.t.Fatal(err)
	}
	if conn != nil {
		s.t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return conn, response.StatusCode
}

// pageSocket connects, and sends the first frame.
func (s *server) pageSocket(token string) *pageSocket {
	s.t.Helper()
	conn, status := s.dialPage(s.pageURL())
	if conn == nil {
		s.t.Fatalf("the WebSocket is refused with status %d", status)
	}
	p := &pageSocket{&client{t: s.t, name: "the page", in: lineFrames{conn}, out: newRecording()}, conn}
	go p.record()
	p.frame(fmt.Sprintf(`{"token": %q}`, token))
	return p
}

func (p *pageSocket) record() {
	defer p.out.end()
	for {
		var messages []struct{ Type, Text string }
		if _, data, err := p.conn.Read(context.Background()); err != nil || json.Unmarshal(data, &messages) != nil {
			return
		}
		for _, m := range messages {
			fmt.Fprintf(p.out, "[%s] %s\n", m.Type, m.Text)
		}
	}
}

func (p *pageSocket) frame(data string) {
	p.t.Helper()
	check(p.t, p.conn.Write(p.t.Context(), websocket.MessageText, []byte(data)))
}

// token returns the latest token that the server has sent.
func (p *pageSocket) token() (token string) {
	for line := range strings.Lines(p.out.String()) {
		if rest, found := strings.CutPrefix(line, "[token] "); found {
			token = strings.TrimSpace(rest)
		}
	}
	return token
}

// lineFrames sends each line written to it as the page would.
type lineFrames struct{ conn *websocket.Conn }

func (f lineFrames) Write(p []byte) (int, error) {
	for line := range strings.Lines(string(p)) {
		frame, _ := json.Marshal(map[string]string{"line": strings.TrimSuffix(line, "\n")})
		if err := f.conn.Write(context.Background(), websocket.MessageText, frame); err != nil {
			return 0, err
		}
	}
	return len(p), nil
}

func (f lineFrames) Close() error { return f.conn.CloseNow() }

// A browser opens tabs, in Chromium or in Firefox.
type browser struct {
	t      *testing.T
	newTab func(*testing.T) driver
}

// A driver works one tab. Its test fails on any warning or error in the
// console, where a breach of the content security policy also goes.
type driver interface {
	navigate(address string)
	reload()
	resize(viewport)
	evaluate(script string) string
	// press types, wherever the focus is. Keys are named as in package kb.
	press(keys string, modifiers ...chromedp.Modifier)
	clickAt(x, y float64)
	tapAt(x, y float64)
	close()
}

type viewport struct {
	width, height int64
	touch         bool
}

var (
	desktopScreen = viewport{1200, 760, false}
	phoneScreen   = viewport{390, 844, true}
	smallScreen   = viewport{320, 568, true}
)

// A browserTab is a tab that has the page open.
type browserTab struct {
	driver
	t *testing.T
}

func (b browser) open(address string, size viewport) *browserTab {
	b.t.Helper()
	tab := &browserTab{b.newTab(b.t), b.t}
	b.t.Cleanup(tab.close)
	tab.driver.resize(size)
	tab.navigate(address)
	return tab
}

// resize waits for the page to fit itself to the window, which it does on a later event.
func (tab *browserTab) resize(size viewport) {
	tab.t.Helper()
	tab.driver.resize(size)
	tab.until(fmt.Sprintf("document.body.clientHeight === %d && document.documentElement.scrollWidth === %d", size.height, size.width))
}

// eval returns a script's value as a string, after waiting for it if it is a promise. In the script, $ is querySelector.
func (tab *browserTab) eval(script string) string {
	tab.t.Helper()
	return tab.evaluate("(async $ => String(await (" + script + ")))(s => document.querySelector(s))")
}

// until waits for a script to give true.
func (tab *browserTab) until(script string) {
	tab.t.Helper()
	for deadline := time.Now().Add(patience); tab.eval(script) != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			tab.t.Fatalf("gave up waiting until %s, on:\n%s", script, tail(tab.eval("document.body.innerText")))
		}
	}
}

// shows waits until an element is visible, with each of these in its text.
func (tab *browserTab) shows(selector string, wants ...string) {
	tab.t.Helper()
	for _, want := range wants {
		tab.until(fmt.Sprintf("$(%[1]q)?.checkVisibility() && $(%[1]q).textContent.includes(%q)", selector, want))
	}
}

// editing waits until the input holds exactly this.
func (tab *browserTab) editing(line string) {
	tab.t.Helper()
	tab.until(fmt.Sprintf("$('#line').value === %q", line))
}

func (tab *browserTab) send(line string) {
	tab.t.Helper()
	tab.press(line + kb.Enter)
}

func (tab *browserTab) paste(text string) {
	tab.t.Helper()
	tab.eval(fmt.Sprintf(`(data => {
		data.setData("text/plain", %q);
		$("#line").dispatchEvent(new ClipboardEvent("paste", { clipboardData: data, cancelable: true }));
	})(new DataTransfer())`, text))
}

// middle waits until an element is within the window, and returns its middle.
func (tab *browserTab) middle(selector string) (x, y float64) {
	tab.t.Helper()
	tab.until(fmt.Sprintf(`(r => r?.width > 0 && r.top >= 0 && r.bottom <= innerHeight && r.right <= innerWidth &&
		Boolean(window.middle = [r.x + r.width / 2, r.y + r.height / 2]))($(%q)?.getBoundingClientRect())`, selector))
	_, err := fmt.Sscan(tab.eval("window.middle.join(' ')"), &x, &y)
	check(tab.t, err)
	return x, y
}

// watchPress is a script that judges the next press as it lands. It hides the press from the page if it lands on another element, or
// on a button that ignores taps.
const watchPress = `import(new URL("js/taps.js", location)).then(({ ignoresTaps }) => {
	const press = window.press = { watch: new AbortController() };
	const options = { capture: true, signal: press.watch.signal };
	addEventListener("mouseup", () => press.landed = true, options);
	addEventListener("click", event => {
		if (!event.isTrusted) return;
		press.watch.abort();
		const target = event.target.closest(%q);
		press.hit = target !== null && !ignoresTaps(target);
		if (!press.hit) { event.preventDefault(); event.stopImmediatePropagation(); }
	}, options);
})`

// hit presses an element exactly once. The page may change between the aim and
// the press, so it aims again after a miss. Only the story is scrolled to find it.
func (tab *browserTab) hit(selector string, pressAt func(x, y float64)) {
	tab.t.Helper()
	eventually(tab.t, "a press reaches "+selector, func() bool {
		tab.until(fmt.Sprintf(`import(new URL("js/taps.js", location)).then(({ ignoresTaps }) => {
			const target = $(%q);
			if (target?.closest("#story")) target.scrollIntoView({ block: "nearest" });
			return target !== null && !ignoresTaps(target);
		})`, selector))
		x, y := tab.middle(selector)
		tab.eval(fmt.Sprintf(watchPress, selector))
		pressAt(x, y)
		tab.until("press.landed")
		return tab.eval("press.watch.abort(), press.hit") == "true"
	})
}

func (tab *browserTab) click(selector string) {
	tab.t.Helper()
	tab.hit(selector, tab.clickAt)
}

func (tab *browserTab) tap(selector string) {
	tab.t.Helper()
	tab.hit(selector, tab.tapAt)
}

// login gives a name, and waits for the hero's first turn.
func (tab *browserTab) login(name string) *browserTab {
	tab.t.Helper()
	tab.shows("#question", nameQuestion)
	tab.send(name)
	tab.shows("#story", name+" at 0,0")
	return tab
}
