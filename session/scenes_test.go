package session

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"catacomb/internal/content"
	"catacomb/internal/content/classic"
	"catacomb/internal/content/shelf"
	"catacomb/session/internal/conversation"
	"catacomb/world"
)

var sceneSeeds = flag.Int("scene-seeds", 1, "how many seeds each recorded scene is played with")

// playAlone runs a test in a world that has no store, with one hero called Ann.
func playAlone(t *testing.T, layout *content.Layout, seed int64, test func(ann *client)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		log := slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
		worlds := shelf.ShelfOf(layout)
		w := world.New(world.Config{Size: 5, Seed: &seed, Pace: pace, Capacity: 1, Worlds: worlds, Log: log})
		ctx, stop := context.WithCancel(context.Background())
		go func() { _ = w.Run(ctx) }()
		defer func() {
			stop()
			time.Sleep(2 * conversation.FarewellGrace)
		}()
		host := &Host{World: w, Worlds: worlds, Log: log, Solo: &Solo{Game: layout.Name, Name: "Ann", Seed: &seed}}
		test((&stage{t, host, ctx}).connect().waits(commitTime).reads("Exits"))
	})
}

// A scene was recorded on the real tbaMUD. The README beside the recordings describes its fields.
type scene struct {
	Trigger, Start        int
	Typed, Hears, Carries []string
	EndsIn                string `json:"ends_in"`
}

var notWords = regexp.MustCompile(`[^a-z0-9]+`)

// mismatch plays a scene, and says how it differs from the recording, if it does.
func (s *scene) mismatch(ann *client) string {
	const pause = 16 * time.Second
	ann.skips()
	for _, line := range s.Typed {
		ann.types(line).waits(pause)
	}
	screen := ann.unread()
	rest := notWords.ReplaceAllString(strings.ToLower(screen), " ")
	for _, phrase := range s.Hears {
		at := strings.Index(rest, phrase)
		if at < 0 {
			return fmt.Sprintf("no %q in:\n%s", phrase, screen)
		}
		// Two recorded phrases can start at the same word.
		rest = rest[at:]
	}
	// Some of the triggers listen for look, but none for its alias.
	if look := ann.skips().types("x").waits(time.Second).unread(); !strings.Contains(look, s.EndsIn) {
		return fmt.Sprintf("she is not in %q:\n%s%s", s.EndsIn, screen, look)
	}
	pack := strings.ToLower(ann.skips().types("inventory").unread())
	for _, name := range s.Carries {
		if !strings.Contains(pack, content.WithoutArticle(strings.ToLower(name))) {
			return fmt.Sprintf("she lacks %q:\n%s%s", name, screen, pack)
		}
	}
	return ""
}

func TestScenesPlayAsTheyDidOnTheRealServer(t *testing.T) {
	path := filepath.Join("..", "..", "shared", "classic-worlds", "tbamud")
	recordings, err := os.ReadFile(path + "-scenes.jsonl")
	if err != nil && os.Getenv("CI") == "" {
		t.Skipf("the published worlds are missing: %v", err)
	}
	tba, err := classic.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	played := 0
	for line := range strings.Lines(string(recordings)) {
		var s scene
		if err := json.Unmarshal([]byte(line), &s); err != nil {
			t.Fatal(err)
		}
		// A layout starts in its first room, and finds the others through an index that this copy shares.
		layout := *tba.Layout
		layout.Rooms = layout.Rooms[slices.IndexFunc(layout.Rooms, func(r content.Room) bool { return content.Vnum(r.ID) == s.Start }):]
		for seed := range int64(*sceneSeeds) {
			playAlone(t, &layout, seed, func(ann *client) {
				if how := s.mismatch(ann); how != "" {
					t.Errorf("trigger %d, seed %d: %s", s.Trigger, seed, how)
				}
			})
		}
		played++
	}
	if played == 0 {
		t.Error("there are no scenes")
	}
}
