package store

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
)

// renamed is a ruling that never ends. Its Subject starts with its moment, and its Label is the old name and the new.
// Replays are text, and any of them may have the old name, so they are corrected as they are read.
const renamed RulingKind = "renamed"

func renamingSubject(moment int64, oldName string) string {
	return fmt.Sprintf("%016d %s", moment, oldName)
}

func (t *txn) noteRenaming(oldName, newName string) {
	t.exec(`INSERT INTO rulings (kind, subject, label, until) VALUES ($1, $2, $3, 0) ON CONFLICT DO NOTHING`,
		renamed, renamingSubject(now(), oldName), oldName+" "+newName)
}

// Forget takes an erased name out of the replays of those who met its hero.
func (s Names) Forget(ctx context.Context, name string) error {
	return s.db.write(ctx, func(t *txn) { t.noteRenaming(name, "Someone") })
}

// RenamerSince returns what gives heroes their present names in text that was written after a moment.
func (s Names) RenamerSince(ctx context.Context, moment game.Tick) (func(text string) string, error) {
	labels, err := list(ctx, s.db.reads, column[string], `SELECT label FROM rulings WHERE kind = $1 AND subject >= $2 ORDER BY subject`,
		renamed, renamingSubject(int64(moment), ""))
	return func(text string) string {
		for _, label := range labels {
			oldName, newName, _ := strings.Cut(label, " ")
			text = replaceName(text, oldName, newName)
		}
		return text
	}, err
}

var nameOrWord = regexp.MustCompile(`\pL[\pL\pM\pN_'-]*`)

// replaceName leaves alone a word in lower case, since a hero may be called North, unless the player typed it after a verb.
func replaceName(text, oldName, newName string) string {
	key := names.Key(oldName)
	if !strings.Contains(names.Key(text), key) {
		return text
	}
	verb := ""
	if typed, isEcho := strings.CutPrefix(text, "> "); isEcho {
		word, _, _ := strings.Cut(typed, " ")
		verb = "> " + word
	}
	return verb + nameOrWord.ReplaceAllStringFunc(text[len(verb):], func(word string) string {
		for _, ending := range []string{"", "'s"} {
			name, hasEnding := strings.CutSuffix(word, ending)
			if hasEnding && names.Key(name) == key && (verb != "" || name == oldName || name != strings.ToLower(name)) {
				return newName + ending
			}
		}
		return word
	})
}
