package store

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/store/sqldb"
)

// Names holds the queries that admins use on heroes' names.
type Names struct{ db *sqldb.DB }

// Rename changes a hero's name. Any mute, ban or unranking of the old name is copied to the new name.
func (n Names) Rename(ctx context.Context, hero Hero, name string) error {
	return n.db.Write(ctx, func(tx *sqldb.Tx) {
		key := names.Key(name)
		shape := names.LookalikeKey(name)
		if tx.Int(`SELECT COUNT(*) FROM heroes WHERE (name_key = $1 OR name_shape = $2) AND id <> $3`, key, shape, hero.ID) > 0 {
			tx.Fail(ErrNameTaken)
		}
		tx.Exec(`UPDATE heroes SET name = $2, name_key = $3, name_shape = $4 WHERE id = $1`, hero.ID, name, key, shape)
		tx.Exec(`UPDATE bests SET name = $2, name_shape = $3 WHERE hero = $1`, hero.ID, name, shape)
		recordRename(tx, hero.Name, name)
		tx.Exec(`INSERT INTO rulings (kind, subject, label, until, reason) SELECT kind, $2, $3, until, reason FROM rulings
			WHERE subject = $1 AND kind <> $4 ON CONFLICT DO NOTHING`, NameSubject(hero.Name), NameSubject(name), name, Allow)
	})
}

// GuestsNamed returns the guests who have left a score, a post or mail under a name.
func (n Names) GuestsNamed(ctx context.Context, name string) (ids []game.HeroID, err error) {
	key := names.Key(name)
	err = sqldb.Each(ctx, n.db.Reads, func(rows *sql.Rows) error {
		var id game.HeroID
		var storedName string
		err := rows.Scan(&id, &storedName)
		if names.Key(storedName) == key && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
		return err
	}, `SELECT hero, name FROM (SELECT hero, name FROM bests UNION SELECT hero, name FROM standings
		UNION SELECT hero, name FROM posts UNION SELECT sender, name FROM letters WHERE sender <> 0) AS known
		WHERE hero NOT IN (SELECT id FROM heroes)`)
	return ids, err
}

// erasedRuleLifetime is longer than any unfinished run is kept.
const erasedRuleLifetime = 2 * retention

// ExcludeUnfinishedRuns keeps a hero's unfinished runs off the boards and out of the news when they end.
func (n Names) ExcludeUnfinishedRuns(ctx context.Context, id game.HeroID) error {
	rule := AdminRule{Kind: Erased, Subject: heroSubject(id), Until: now() + erasedRuleLifetime.Milliseconds()}
	return Moderation(n).SetAdminRule(ctx, rule)
}

// erasedHeroes returns the subjects of the heroes whose runs must stay off the boards and out of the news.
func erasedHeroes(tx *sqldb.Tx) map[string]bool {
	subjects := make(map[string]bool)
	tx.Each(func(rows *sql.Rows) error {
		var subject string
		err := rows.Scan(&subject)
		subjects[subject] = true
		return err
	}, `SELECT subject FROM rulings WHERE kind = $1`, Erased)
	return subjects
}

// Admins returns the names of the heroes who have been made admins.
func (n Names) Admins(ctx context.Context) ([]string, error) {
	return sqldb.List(ctx, n.db.Reads, sqldb.Column[string], `SELECT name FROM heroes WHERE admin = 1 ORDER BY name`)
}

// WordSubject returns the subject that covers every name that contains a word.
func WordSubject(word string) string { return "word " + undisguised(word) }

// undisguised removes the punctuation and replaces the digits with which a player might disguise a word.
func undisguised(name string) string { return disguises.Replace(names.LookalikeKey(name)) }

var disguises = strings.NewReplacer(
	"_", "", "-", "", "'", "", " ", "", ".", "",
	"0", "o", "1", "i", "3", "e", "4", "a", "5", "s", "7", "t",
)

// IsBlocked reports whether any of some names or words has a blocked word in it.
func (n Names) IsBlocked(ctx context.Context, words ...string) (bool, error) {
	blocks, err := Moderation(n).AdminRules(ctx, BlockWord)
	for _, word := range words {
		plain := undisguised(word)
		for _, block := range blocks {
			if strings.Contains(plain, strings.TrimPrefix(block.Subject, WordSubject(""))) {
				return true, nil
			}
		}
	}
	return false, err
}

// Containing returns the names of the registered heroes that contain a word.
func (n Names) Containing(ctx context.Context, word string) (found []string, err error) {
	all, err := sqldb.List(ctx, n.db.Reads, sqldb.Column[string], `SELECT name FROM heroes ORDER BY name`)
	for _, name := range all {
		if strings.Contains(undisguised(name), undisguised(word)) {
			found = append(found, name)
		}
	}
	return found, err
}

// renamed is the kind of admin rule that records a change of name. It never ends. Its Subject starts with the time of
// the change, and its Label is the old name and the new name.
//
// Replays are stored as text and any of them may contain the old name, so they are corrected when they are read.
const renamed AdminRuleKind = "renamed"

func renamingSubject(at int64, oldName string) string {
	return fmt.Sprintf("%016d %s", at, oldName)
}

func recordRename(tx *sqldb.Tx, oldName, newName string) {
	tx.Exec(`INSERT INTO rulings (kind, subject, label, until) VALUES ($1, $2, $3, 0) ON CONFLICT DO NOTHING`,
		renamed, renamingSubject(now(), oldName), oldName+" "+newName)
}

// HideInReplays hides the name of an erased hero in the replays of other heroes.
func (n Names) HideInReplays(ctx context.Context, name string) error {
	return n.db.Write(ctx, func(tx *sqldb.Tx) { recordRename(tx, name, "Someone") })
}

// RenamerSince returns a function that replaces heroes' old names with their current names. The function is for text
// that was written after the given time.
func (n Names) RenamerSince(ctx context.Context, at game.Tick) (func(text string) string, error) {
	labels, err := sqldb.List(ctx, n.db.Reads, sqldb.Column[string],
		`SELECT label FROM rulings WHERE kind = $1 AND subject >= $2 ORDER BY subject`,
		renamed, renamingSubject(int64(at), ""))
	return func(text string) string {
		for _, label := range labels {
			oldName, newName, _ := strings.Cut(label, " ")
			text = replaceName(text, oldName, newName)
		}
		return text
	}, err
}

var nameOrWord = regexp.MustCompile(`\pL[\pL\pM\pN_'-]*`)

// replaceName replaces a hero's name in one event of a replay. A hero may have a name such as North, so a word in lower
// case is replaced only if it is exactly the old name, or if the player typed it after a verb.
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
			if !hasEnding || names.Key(name) != key {
				continue
			}
			if verb != "" || name == oldName || name != strings.ToLower(name) {
				return newName + ending
			}
		}
		return word
	})
}
