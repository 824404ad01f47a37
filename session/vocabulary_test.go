package session

import (
	"os"
	"path/filepath"
	"testing"

	"catacomb/internal/game"
)

func TestEveryLessonHasItsOwnBit(t *testing.T) {
	words := map[uint]string{keepLesson.Bit: keepLesson.Words}
	for _, g := range game.All() {
		for _, lesson := range g.Lessons {
			if other, taken := words[lesson.Bit]; taken && other != lesson.Words || lesson.Bit >= 32 {
				t.Errorf("bit %d cannot be that of %q", lesson.Bit, lesson.Words)
			}
			words[lesson.Bit] = lesson.Words
		}
	}
}

func TestAbbreviationsKeepTheirMeaning(t *testing.T) {
	for kind, meanings := range map[game.Kind]map[string]string{
		"catacomb":  {"a": "again", "g": "go", "l": "look", "m": "map", "t": "tell", "r": "reply", "h": "help", "p": "play", "q": "quit", "sa": "say", "st": "stop", "wh": "who", "de": "delete"},
		"adventure": {"a": "", "inv": "inventory", "t": "take", "dr": "drop", "res": "", "re": "reply"},
		"arena":     {"a": "attack", "n": "next", "au": "auto", "r": "retire", "s": "say", "e": "emote", "w": "who", "d": "delete", "g": ""},
	} {
		words := vocabulary{hasStore: true}
		words.follow(&game.Standing{Spec: game.Spec{Kind: kind}}, nil)
		for word, want := range meanings {
			if c, _ := words.resolve(word); c.name != want {
				t.Errorf("in %s, %q is %q, want %q", kind, word, c.name, want)
			}
		}
	}
}

func TestANewCommandOrGameTakesNoWordFromAWorld(t *testing.T) {
	inRealm(t, func(r *realm) {
		r.worlds = r.TempDir()
		rooms := "1\nHall\nBare.\n-----\nCANCEL 2\n\n2\nVoid\nBare.\n-----\nSOUTH 1\n"
		r.must(os.WriteFile(filepath.Join(r.worlds, "FlawedRooms.txt"), []byte(rooms), 0o644))
		r.restart()
		r.keyed("Ann").types("play flawed\ncancel\ncancel").reads("Room 1: Hall", "Room 2: Void", "Nothing is waiting")
	})
}
