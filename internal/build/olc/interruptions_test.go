package olc

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"catacomb/internal/build"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

func TestAnyNameMakesAnArea(t *testing.T) {
	newFixture(t, nil).expect(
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
		b := newFixture(t, nil)
		finish := make(chan struct{})
		go func() {
			b.must(b.Service.View(t.Context(), b.Who, b.Realm, func(*build.Change) error { <-finish; return nil }))
		}()
		synctest.Wait()

		ctx, cancel := context.WithCancel(t.Context())
		waiting := make(chan error)
		go func() { waiting <- b.Service.View(ctx, b.Who, b.Realm, func(*build.Change) error { return nil }) }()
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
		b := newFixture(t, nil)
		ctx, cancel := context.WithCancel(t.Context())
		b.Env.Context = ctx
		b.Service.World = silentWorld{}
		said := make(chan string)
		go func() { said <- b.do("set name The Mill") }()
		synctest.Wait()
		cancel()
		if got := <-said; !strings.Contains(got, "Set name") {
			t.Errorf("a change that is saved was answered with %q", got)
		}
	})
}

func TestItMeansNothingBeforeTheFirstEdit(t *testing.T) {
	b := newFixture(t, nil)
	for _, line := range []string{
		"set it level 3", "add it loot it", "unset it level", "describe it: Old.", "edit it", "place", "unplace", "destroy it",
	} {
		if got := b.do(line); !strings.HasPrefix(got, "Refused") && !strings.Contains(got, "of the room start") {
			t.Errorf("%s: %s", line, got)
		}
	}
}

func TestNoCommandNeedsARoomThatHasJustBeenDestroyed(t *testing.T) {
	b := newFixture(t, nil)
	b.expect("dig north Loft", "", "destroy here", "Destroyed")
	for _, line := range []string{"edit here script", "edit north", "edit", "show", "destroy north", "undo", "add x to y"} {
		b.Room.Name = "loft"
		if got := b.doInPlace(line); !strings.Contains(got, string(errRoomGone)) {
			t.Errorf("%s: %s", line, got)
		}
	}
}

// typing has the builder answer each prompt with the next line. A function among them is run between two lines.
func (b *fixture) typing(steps ...any) {
	b.Prompt = func(string) (string, error) {
		for {
			step := steps[0]
			steps = steps[1:]
			if line, isLine := step.(string); isLine {
				return line, nil
			}
			step.(func())()
		}
	}
}

func TestAnEditOutlastsTheRoomInWhichItWasBegun(t *testing.T) {
	b := newFixture(t, nil)
	b.expect("create monster rat", "", "dig north Loft", "")
	b.typing("Mangy.", func() {
		_, err := b.Service.Change(t.Context(), b.Who, b.Realm, "destroy", func(c *build.Change) error { return c.Destroy(b.Room) })
		b.must(err)
	}, ".")
	b.expect("edit rat", "Saved description of the monster rat")
}

func TestTypedLinesOutlastAFailingDatabase(t *testing.T) {
	b := newFixture(t, nil)
	db, err := sql.Open("sqlite", filepath.Join(b.dir, store.File))
	b.must(err)
	defer db.Close()
	execute := func(statement string) func() {
		return func() {
			_, err := db.ExecContext(t.Context(), statement)
			b.must(err)
		}
	}
	fill := execute(`CREATE TRIGGER full BEFORE INSERT ON revisions BEGIN SELECT RAISE(FAIL, 'database or disk is full'); END`)
	b.typing("An hour's work.", fill, ".", execute(`DROP TRIGGER full`), ".")
	b.expect("edit", "the server's database has failed.\nYour lines are kept:\n   1  An hour's work.", "show", "An hour's work.")
}
