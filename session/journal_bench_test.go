package session

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"testing"

	"catacomb/internal/client/display"
	"catacomb/internal/content/builtin"
	"catacomb/internal/content/shelf"
	"catacomb/internal/store"
	"catacomb/world"
)

const movingHeroes = 100

// BenchmarkJournal counts the moves a second that heroes make over loopback
// TCP, each waiting for one before sending the next.
func BenchmarkJournal(b *testing.B) {
	for _, game := range []struct{ name, start, there, back string }{
		// One run that never ends: steps, snapshots and tapes.
		{"adventure", "play belfry", "west", "east"},
		// A death every 50 moves at most, and so a wait for the disk.
		{"catacomb", "play catacomb", "east", "west"},
	} {
		for _, journal := range []string{"off", "on"} {
			b.Run(game.name+"/journal="+journal, func(b *testing.B) {
				address := serveOnLoopback(b, journal == "on")
				var movers []*mover
				for i := range movingHeroes {
					conn, err := net.Dial("tcp", address)
					if err != nil {
						b.Fatal(err)
					}
					defer conn.Close()
					m := &mover{b, conn, bufio.NewReader(conn)}
					m.sends(fmt.Sprint("Hero", i))
					m.sends(game.start)
					movers = append(movers, m)
				}
				var moving sync.WaitGroup
				var moves atomic.Int64
				b.ResetTimer()
				for _, m := range movers {
					moving.Go(func() {
						for i := 0; moves.Add(1) <= int64(b.N) && !b.Failed(); i++ {
							if atCamp := m.sends([]string{game.there, game.back}[i%2]); atCamp {
								m.sends("again")
								i = -1
							}
						}
					})
				}
				moving.Wait()
				b.StopTimer()
				b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "commands/s")
			})
		}
	}
}

type mover struct {
	b   *testing.B
	out net.Conn
	in  *bufio.Reader
}

// sends reads on to the next question, and reports whether it is the camp's.
func (m *mover) sends(line string) (atCamp bool) {
	// A failure to write shows up in the read below.
	_, _ = io.WriteString(m.out, line+"\n")
	for {
		line, err := m.in.ReadSlice('\n')
		if err != nil {
			m.b.Error(err)
			return false
		}
		atCamp = bytes.HasPrefix(line, []byte("What next"))
		if atCamp || bytes.HasPrefix(line, []byte("Which ")) {
			return atCamp
		}
	}
}

// serveOnLoopback gives the sessions a store either way, since logins need one.
func serveOnLoopback(b *testing.B, journal bool) (address string) {
	db, err := store.Open(b.Context(), b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	log := slog.New(slog.DiscardHandler)
	shelf, _ := shelf.NewShelf(builtin.Worlds, "")
	config := world.Config{Size: 7, Seed: new(int64(1)), Capacity: 32, Worlds: shelf, Log: log}
	if journal {
		config.Store = db
		config.Node = 1
	}
	w := world.New(config)
	host := &Host{World: w, Worlds: shelf, Store: db, Log: log}
	if journal {
		err = w.Recover(b.Context(), nil)
	}
	listener, cannotListen := net.Listen("tcp", "127.0.0.1:0")
	err = errors.Join(err, cannotListen)
	if err != nil {
		b.Fatal(err)
	}

	var sessions sync.WaitGroup
	worldCtx, stopWorld := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- w.Run(worldCtx) }()
	sessions.Go(func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			sessions.Go(func() {
				defer conn.Close()
				_ = host.Serve(b.Context(), &Conn{Stream: conn, Abort: func() { _ = conn.Close() }, Display: new(display.Plain)})
			})
		}
	})
	b.Cleanup(func() {
		_ = listener.Close()
		sessions.Wait()
		stopWorld()
		if err := errors.Join(<-stopped, db.Close()); err != nil {
			b.Error(err)
		}
	})
	return listener.Addr().String()
}
