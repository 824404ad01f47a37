package desk

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"catacomb/internal/build"
	"catacomb/internal/wire"
)

func TestAnyNameMakesAnArea(t *testing.T) {
	newBench(t, nil).follow(
		"create area Town Copy", "Made the area towncopy.",
		"create area Town, Copy", "Made the area towncopy-2.",
		"create area Copy of Town", "Made the area copyoftown.",
		"create area Copy of", "Made the area copyof.",
		"create area Town Backup 2", "Made the area",
		"create area Town.bak", "Made the area townbak.",
		"create area Con", "Made the area con-2.",
		"create area Realm", "Made the area realm-2.",
		"create area ?!", "Made the area area.",
		"create area "+strings.Repeat("é", 50), "Made the area "+strings.Repeat("é", 20)+".",
	)
}

func TestACancelledCommandStopsWaitingForACoBuilder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t, nil)
		finish := make(chan struct{})
		go func() { b.must(b.view(func(*build.Change) error { <-finish; return nil })) }()
		synctest.Wait()

		ctx, cancel := context.WithCancel(t.Context())
		waiting := make(chan error)
		go func() { waiting <- b.Workshop.View(ctx, b.Who, b.Realm, func(*build.Change) error { return nil }) }()
		synctest.Wait()
		cancel()
		if err := <-waiting; !errors.Is(err, context.Canceled) {
			t.Errorf("the command ended with %v", err)
		}
		close(finish)
	})
}

// A silentWorld never answers.
type silentWorld struct{ wire.World }

func (silentWorld) Ask(ctx context.Context, _ wire.Query) (wire.Answer, error) {
	<-ctx.Done()
	return wire.Answer{}, ctx.Err()
}

func TestACancelledCommandStopsWaitingForTheWorld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t, nil)
		ctx, cancel := context.WithCancel(t.Context())
		b.Desk.Context = ctx
		b.Workshop.World = silentWorld{}
		said := make(chan string)
		go func() { said <- b.do("set name The Mill") }()
		synctest.Wait()
		cancel()
		if got := <-said; !strings.Contains(got, "Set name") {
			t.Errorf("a change that is saved was answered with %q", got)
		}
	})
}
