//go:build unix

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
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

// dialPage gives no connection unless the status is 101.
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

// token returns the latest.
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

// A browser is headless Chromium with a new profile.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) browser {
	t.Helper()
	program := outside(t, "chromium")
	// The allocator makes the profile, and adds --no-sandbox for root alone.
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(program.Path), chromedp.NoInheritEnv, chromedp.Env(program.Env...)}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run",
		"disable-background-networking", "disable-component-update", "disable-sync",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, _ = chromedp.NewContext(ctx)
	t.Cleanup(func() {
		closing, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		_ = chromedp.Cancel(closing) // stop kills one that will not close
	})
	check(t, chromedp.Do(ctx))
	return browser{t, ctx}
}

// A browserTab is the page. Its test fails on any warning or error in the
// console, where a breach of the content security policy also goes.
type browserTab struct {
	t     *testing.T
	ctx   context.Context
	close func()
}

var (
	desktopScreen = chromedp.EmulateViewport(1200, 760)
	phoneScreen   = phoneOfHeight(844)
)

func phoneOfHeight(height int64) chromedp.Action[chromedp.Void] {
	return chromedp.EmulateViewport(390, height, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulatePortrait)
}

func (b browser) open(address string, screen chromedp.Action[chromedp.Void]) *browserTab {
	b.t.Helper()
	ctx, cancel := chromedp.NewContext(b.ctx, chromedp.WithNewWindow(true))
	console := chromedp.Console(ctx)
	var reading sync.WaitGroup
	reading.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			if message.IsException() || message.Type == "error" || message.Type == "warning" {
				b.t.Errorf("the console has: %s", message)
			}
		}
	})
	tab := &browserTab{b.t, ctx, func() { cancel(); reading.Wait() }}
	b.t.Cleanup(tab.close)
	tab.do(screen, chromedp.Navigate(address))
	return tab
}

func (tab *browserTab) do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	check(tab.t, chromedp.Do(ctx, steps...))
}

// eval returns a script's value as a string. In the script, $ is querySelector.
func (tab *browserTab) eval(script string) string {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[string]("($ => String("+script+"))(s => document.querySelector(s))"))
	check(tab.t, err)
	return value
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

// press types, wherever the focus is.
func (tab *browserTab) press(keys string, modifiers ...chromedp.Modifier) {
	tab.t.Helper()
	tab.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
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

// middle waits for an element to be on the screen, and returns its middle.
func (tab *browserTab) middle(selector string) (x, y float64) {
	tab.t.Helper()
	box := fmt.Sprintf("$(%q)?.getBoundingClientRect()", selector)
	tab.until("(r => r?.width > 0 && r.top >= 0 && r.bottom <= innerHeight && r.right <= innerWidth)(" + box + ")")
	_, err := fmt.Sscan(tab.eval("(r => `${r.x + r.width / 2} ${r.y + r.height / 2}`)("+box+")"), &x, &y)
	check(tab.t, err)
	return x, y
}

func (tab *browserTab) click(selector string) {
	tab.t.Helper()
	tab.do(chromedp.MouseClickXY(tab.middle(selector)))
}

func (tab *browserTab) tap(selector string) {
	tab.t.Helper()
	tab.do(chromedp.TapXY(tab.middle(selector)))
}

// login gives a name, and waits for the hero's first turn.
func (tab *browserTab) login(name string) *browserTab {
	tab.t.Helper()
	tab.shows("#question", nameQuestion)
	tab.send(name)
	tab.shows("#story", name+" at 0,0")
	return tab
}

// A webProxy is a reverse proxy with a path prefix, whose link can be cut.
type webProxy struct {
	url     string
	down    sync.RWMutex
	sockets sync.Map
}

func (s *server) webProxy() *webProxy {
	p := new(webProxy)
	forward := http.StripPrefix("/mud", httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.address("http")}))
	front := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.down.RLock()
		p.down.RUnlock() //nolint:staticcheck // it only waits
		forward.ServeHTTP(w, r)
	}))
	front.Config.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateHijacked {
			p.sockets.Store(conn, nil)
		}
	}
	front.Start()
	s.t.Cleanup(front.Close)
	p.url = front.URL + "/mud/"
	return p
}

// cut closes every WebSocket, and holds new requests until meanwhile returns.
func (p *webProxy) cut(meanwhile func()) {
	p.down.Lock()
	defer p.down.Unlock()
	for conn := range p.sockets.Range {
		_ = conn.(net.Conn).Close()
	}
	meanwhile()
}
