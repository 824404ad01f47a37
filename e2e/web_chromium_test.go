//go:build unix

package e2e

import (
	"context"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

// startChromium runs Chromium headless with a new profile, and returns a function that opens a tab.
func startChromium(t *testing.T) func(*testing.T) driver {
	t.Helper()
	// The shell is the same engine without the browser's own windows, which cost more to draw than the page does.
	name := "chromium-headless-shell"
	if _, err := exec.LookPath(name); err != nil {
		name = "chromium"
	}
	program := externalCommand(t, name)
	// The allocator makes the profile, and adds --no-sandbox for root alone.
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(program.Path), chromedp.NoInheritEnv, chromedp.Env(program.Env...)}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run",
		// With no GPU, the flicker of the torch would keep a processor busy.
		"force-prefers-reduced-motion",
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
		// The error is ignored, since stop kills a browser that will not close.
		_ = chromedp.Cancel(closing)
	})
	check(t, chromedp.Do(ctx))
	return func(t *testing.T) driver { return newChromiumTab(ctx, t) }
}

type chromiumTab struct {
	t       *testing.T
	ctx     context.Context
	cancel  func()
	reading sync.WaitGroup
}

func newChromiumTab(ctx context.Context, t *testing.T) *chromiumTab {
	tab := &chromiumTab{t: t}
	tab.ctx, tab.cancel = chromedp.NewContext(ctx, chromedp.WithNewWindow(true))
	console := chromedp.Console(tab.ctx)
	tab.reading.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			// The editor expects a 409 when two builders change the same thing.
			isClash := strings.Contains(message.String(), "a status of 409")
			if message.IsException() || message.Type == "error" && !isClash || message.Type == "warning" {
				t.Errorf("the console has: %s", message)
			}
		}
	})
	return tab
}

func (tab *chromiumTab) do(step chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	check(tab.t, chromedp.Do(ctx, step))
}

func (tab *chromiumTab) navigate(address string) { tab.do(chromedp.Navigate(address)) }
func (tab *chromiumTab) reload()                 { tab.do(chromedp.Reload()) }
func (tab *chromiumTab) clickAt(x, y float64)    { tab.do(chromedp.MouseClickXY(x, y)) }
func (tab *chromiumTab) tapAt(x, y float64)      { tab.do(chromedp.TapXY(x, y)) }

func (tab *chromiumTab) resize(size viewport) {
	if size.touch {
		tab.do(chromedp.EmulateViewport(size.width, size.height, chromedp.EmulateMobile, chromedp.EmulateTouch))
	} else {
		tab.do(chromedp.EmulateViewport(size.width, size.height))
	}
}

func (tab *chromiumTab) press(keys string, modifiers ...chromedp.Modifier) {
	tab.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

func (tab *chromiumTab) evaluate(script string) string {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	check(tab.t, err)
	return value
}

func (tab *chromiumTab) close() {
	tab.cancel()
	tab.reading.Wait()
}
