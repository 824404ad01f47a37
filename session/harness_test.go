package session

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/login/password"
	"catacomb/internal/store"
	"catacomb/internal/store/storetest"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
	"catacomb/world"
)

// Seed 1 at size 5 has a monster two rooms south and one east of the entrance,
// and another at the exit. Its top row and its west column are safe.
const (
	pace = time.Second
	// commitTime is long enough for an acknowledged step to reach the disk.
	commitTime = 50 * time.Millisecond
	toFight    = "south\nsouth\neast"
)

// A stage is a world and its sessions, on synctest's clock. A goroutine that
// outlives its connection fails the test, since the bubble cannot then end.
type stage struct {
	*testing.T
	host *Host
	ctx  context.Context
}

func onStage(t *testing.T, test func(s *stage), tweaks ...func(*world.Config, *Host)) {
	t.Helper()
	dir := storetest.NewDir(t)
	synctest.Test(t, func(t *testing.T) {
		log := slog.New(slog.DiscardHandler)
		config := world.Config{Size: 5, Seed: new(int64(1)), Pace: pace, Capacity: 32, Log: log}
		host := &Host{Log: log}
		for _, tweak := range tweaks {
			tweak(&config, host)
		}
		db, err := store.Open(t.Context(), dir)
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		config.Store = db
		config.Node = 1
		config.MaxUnsaved = 100
		w := world.New(config)
		host.Store, host.Passwords, host.World = db, password.NewGuard(), w
		if err := w.Recover(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
		worldCtx, stopWorld := context.WithCancel(context.Background())
		go func() {
			if err := w.Run(worldCtx); err != nil {
				t.Error(err)
			}
		}()
		ctx, stopSessions := context.WithCancel(context.Background())
		defer func() {
			stopSessions()
			time.Sleep(2 * conversation.FarewellGrace)
			stopWorld()
			time.Sleep(time.Minute)
		}()
		test(&stage{t, host, ctx})
	})
}

func (s *stage) ask(q wire.Query) wire.Answer {
	s.Helper()
	answer, err := s.host.World.Ask(s.ctx, q)
	if err != nil {
		s.Fatal(err)
	}
	time.Sleep(commitTime)
	synctest.Wait()
	return answer
}

// A client is the far end of one connection.
type client struct {
	*testing.T
	keys   *io.PipeWriter
	closed chan struct{}

	mu      sync.Mutex
	screen  bytes.Buffer
	stalled bool
}

func (p *client) Write(b []byte) (int, error) {
	p.mu.Lock()
	stalled := p.stalled
	p.screen.Write(b)
	p.mu.Unlock()
	if stalled {
		<-p.closed
		return 0, io.ErrClosedPipe
	}
	return len(b), nil
}

func (s *stage) connect(tweaks ...func(*Conn)) *client {
	typed, keys := io.Pipe()
	p := &client{T: s.T, keys: keys, closed: make(chan struct{})}
	hangUp := sync.OnceFunc(func() {
		close(p.closed)
		typed.Close()
	})
	conn := Conn{
		Stream: struct {
			io.Reader
			io.Writer
		}{typed, p},
		Abort: hangUp, Display: new(display.Plain), Transport: "test", Address: "192.0.2.1",
	}
	for _, tweak := range tweaks {
		tweak(&conn)
	}
	go func() {
		defer hangUp()
		_ = s.host.Serve(s.ctx, &conn)
	}()
	synctest.Wait()
	return p
}

// arrive logs a guest in, and skips all the output so far.
func (s *stage) arrive(name string, tweaks ...func(*Conn)) *client {
	s.Helper()
	return s.connect(tweaks...).types(name).reads(name + " at 0,0").skips()
}

func (p *client) types(lines string) *client {
	go func() { _, _ = io.WriteString(p.keys, lines+"\n") }()
	return p.waits(commitTime)
}

func (p *client) waits(d time.Duration) *client {
	time.Sleep(d)
	synctest.Wait()
	return p
}

// reads requires these texts on the screen in this order, and reads up to the last.
func (p *client) reads(texts ...string) *client {
	p.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, want := range texts {
		i := strings.Index(p.screen.String(), want)
		if i < 0 {
			p.Fatalf("no %q in:\n%s", want, p.screen.String())
		}
		p.screen.Next(i + len(want))
	}
	return p
}

func (p *client) unread() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.screen.String()
}

func (p *client) misses(unwanted string) *client {
	p.Helper()
	if screen := p.unread(); strings.Contains(screen, unwanted) {
		p.Fatalf("unwanted %q in:\n%s", unwanted, screen)
	}
	return p
}

func (p *client) skips() *client { return p.reads(p.unread()) }

func (p *client) isConnected(want bool) *client {
	p.Helper()
	connected := true
	select {
	case <-p.closed:
		connected = false
	default:
	}
	if connected != want {
		p.Fatalf("connected = %v, want %v; screen:\n%s", connected, want, p.unread())
	}
	return p
}

func (p *client) losesLink() *client {
	p.keys.CloseWithError(io.ErrUnexpectedEOF)
	synctest.Wait()
	return p
}
