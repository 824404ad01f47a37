//go:build unix

package e2e

import (
	"context"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/game/gametest/well"
	mudserver "catacomb/server"
)

// This is the one line that a new game needs outside its package.
func init() { game.Register(well.Game) }

// startInProcess runs a server inside the test process, because the well is not registered in the mud binary.
func startInProcess(t *testing.T) *server {
	dir := t.TempDir()
	s := &server{t: t, knownHosts: filepath.Join(dir, "known_hosts"), welcome: newRecording(), ports: map[string]string{}}
	config := mudserver.DefaultConfig()
	config.Data = dir
	config.SSH = loopback + ":0"
	config.Telnet = loopback + ":0"
	config.HTTP = loopback + ":0"
	config.Seed = new(int64(42))
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- mudserver.Run(ctx, config, s.welcome, slog.New(slog.DiscardHandler)) }()
	t.Cleanup(func() {
		stop()
		check(t, <-done)
	})
	if !s.welcome.await(func(text string, _ bool) bool { return strings.Contains(text, "Data: ") }) {
		t.Fatalf("the server did not start:\n%s", s.welcome)
	}
	for name, pattern := range listeners {
		s.ports[name] = pattern.FindStringSubmatch(s.welcome.String())[1]
	}
	return s
}

func TestANewGameWorksInEveryClientWithNoChangeToThem(t *testing.T) {
	t.Parallel()
	t.Run("terminal", func(t *testing.T) {
		ann := startInProcess(t).terminal(80, 30).login("Ann")
		ann.write("play well\rhelp\r")
		ann.shows("Coins   2")
		ann.shows("Well     fish")
		ann.write("fis\t")
		ann.editing("fish")
		ann.write("\r")
		ann.shows("Coins   1")
		ann.write("f\r")
		ann.shows("Run over: won")
		ann.write("again\r")
		ann.shows("Coins   2")
	})
	t.Run("GMCP", func(t *testing.T) {
		ann := startInProcess(t).tcp()
		ann.write("\xff\xfd\xc9" + gmcp(`Core.Supports.Set ["Room 1","Catacomb 1"]`))
		ann.send("Ann", "play well", "fish")
		ann.expect(`"area":"the wishing well"`, `{"label":"Fish","line":"fish"}`,
			`"type":"fished"`, `"tone":"treasure"`, `{"label":"Coins","value":"1"`)
	})
	t.Run("browser", func(t *testing.T) {
		tab := browser{t, startChromium(t)}.open(startInProcess(t).pageURL(), viewport{390, 700, true}).login("Ann")
		tab.tap(`#choices [data-line="play"]`)
		tab.tap(`#story [data-line="play well"]`)
		tab.shows("#where", "The wishing well")
		tab.tap(`#choices [data-line="fish"]`)
		tab.shows(`#story .treasure[data-type="fished"]`, "You hook a coin")
		tab.shows("#facts .omen", "Coins", "1")
	})
}
