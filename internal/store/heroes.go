package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
)

// A Hero is a lasting hero's account.
type Hero struct {
	ID       game.HeroID
	Name     string
	Password string // a hash; empty if only keys log in
	Admin    bool
	Settings Settings
}

// Settings are what a player has chosen. The zero value is every default.
type Settings struct {
	Reader      bool     `json:"reader,omitempty"`
	Colour      string   `json:"colour,omitempty"` // on or off; empty follows the client
	Width       int      `json:"width,omitempty"`  // 0 follows the client, and less leaves lines whole
	ASCII       bool     `json:"ascii,omitempty"`
	NoPanel     bool     `json:"no_panel,omitempty"`
	NoWatchers  bool     `json:"no_watchers,omitempty"`
	Wait        string   `json:"wait,omitempty"`    // for orders, in a realm: on or off; empty follows Reader
	Ignored     []string `json:"ignored,omitempty"` // keys of names
	HintsLearnt uint32   `json:"hints,omitempty"`   // a bit for each hint that has been given

	NoChat  bool              `json:"no_chat,omitempty"`
	Aliases map[string]string `json:"aliases,omitempty"`

	// What banked gold has bought. One write holds all three, so nothing is paid for and not had.
	Bought []string `json:"bought,omitempty"` // IDs of wares
	Spent  int      `json:"spent,omitempty"`
	Title  string   `json:"title,omitempty"`

	// What the hero's last connection left for the next.
	ChangingPassword bool   `json:"changing_password,omitempty"`
	Visiting         string `json:"visiting,omitempty"`      // the realm that they return to
	RestingUntil     int64  `json:"resting_until,omitempty"` // they return to the lobby, in milliseconds
}

// Errors that a player can do something about.
var (
	ErrNameTaken = errors.New("that name is taken")
	ErrDamaged   = errors.New("the record is damaged")
)

const selectHero = `SELECT id, name, password, admin, settings FROM heroes `

func scanHero(rows *sql.Rows, h *Hero) error {
	var settings []byte
	err := rows.Scan(&h.ID, &h.Name, &h.Password, &h.Admin, &settings)
	if err == nil {
		err = json.Unmarshal(settings, &h.Settings)
	}
	if err != nil {
		return fmt.Errorf("hero %d: %w: %w", h.ID, ErrDamaged, err)
	}
	return nil
}

// HeroLike returns the hero with that name, or else one whose name looks like it.
func (s *Store) HeroLike(ctx context.Context, name string) (Hero, error) {
	return first(list(ctx, s.reads, scanHero, selectHero+`WHERE name_key = $1 OR name_shape = $2 ORDER BY name_key = $1 DESC`,
		names.Key(name), names.Shape(name)))
}

// HeroNamed returns the hero with that name, ignoring case.
func (s *Store) HeroNamed(ctx context.Context, name string) (Hero, error) {
	return first(list(ctx, s.reads, scanHero, selectHero+`WHERE name_key = $1`, names.Key(name)))
}

// LastHero returns the hero whom a key last played.
func (s *Store) LastHero(ctx context.Context, key string) (Hero, error) {
	return first(list(ctx, s.reads, scanHero,
		selectHero+`WHERE id = (SELECT hero FROM hero_keys WHERE fingerprint = $1 ORDER BY used DESC LIMIT 1)`, key))
}

// CreateHero makes a guest lasting, with all that is recorded under their ID.
// A key, if given, owns the hero.
func (s *Store) CreateHero(ctx context.Context, h Hero, key string) error {
	return s.write(ctx, func(t *txn) {
		if t.exec(`INSERT INTO heroes (id, name, name_key, name_shape, password, admin, settings, created)
			VALUES ($1, $2, $3, $4, $5, 0, $6, $7) ON CONFLICT DO NOTHING`,
			h.ID, h.Name, names.Key(h.Name), names.Shape(h.Name), h.Password, encode(h.Settings), now()) == 0 {
			t.fail(ErrNameTaken)
		}
		if key != "" {
			t.linkKey(h.ID, key)
		}
	})
}

// encode is for values that hold only strings, numbers and lists, and so cannot fail.
func encode(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

func (s *Store) update(ctx context.Context, query string, args ...any) error {
	return s.write(ctx, func(t *txn) {
		if t.exec(query, args...) == 0 {
			t.fail(ErrNotFound)
		}
	})
}

// SetPassword replaces a hero's password hash.
func (s *Store) SetPassword(ctx context.Context, id game.HeroID, hash string) error {
	return s.update(ctx, `UPDATE heroes SET password = $2 WHERE id = $1`, id, hash)
}

// SetSettings replaces a hero's settings.
func (s *Store) SetSettings(ctx context.Context, id game.HeroID, settings Settings) error {
	return s.update(ctx, `UPDATE heroes SET settings = $2 WHERE id = $1`, id, encode(settings))
}

// AmendSettings changes some of a hero's settings, and leaves the others, which
// a newer login may have changed.
func (s *Store) AmendSettings(ctx context.Context, id game.HeroID, amend func(*Settings)) error {
	return s.write(ctx, func(t *txn) {
		hero, err := first(list(ctx, t.tx, scanHero, selectHero+`WHERE id = $1`, id))
		t.fail(err)
		amend(&hero.Settings)
		t.exec(`UPDATE heroes SET settings = $2 WHERE id = $1`, id, encode(hero.Settings))
	})
}

// SetAdmin grants or revokes.
func (s *Store) SetAdmin(ctx context.Context, id game.HeroID, admin bool) error {
	return s.update(ctx, `UPDATE heroes SET admin = $2 WHERE id = $1`, id, bit(admin))
}

// IsAdmin reports whether a hero, or any hero that a key owns, is an admin.
func (s *Store) IsAdmin(ctx context.Context, id game.HeroID, key string) (bool, error) {
	found, err := list(ctx, s.reads, column[int64], `SELECT id FROM heroes WHERE admin = 1
		AND id IN (SELECT hero FROM hero_keys WHERE fingerprint = $2 UNION SELECT CAST($1 AS BIGINT))`, id, key)
	return len(found) > 0, err
}

// Keys lists the fingerprints of a hero's keys.
func (s *Store) Keys(ctx context.Context, id game.HeroID) ([]string, error) {
	return list(ctx, s.reads, column[string], `SELECT fingerprint FROM hero_keys WHERE hero = $1 ORDER BY fingerprint`, id)
}

// LinkKey lets a key log in as a hero.
func (s *Store) LinkKey(ctx context.Context, id game.HeroID, key string) error {
	return s.write(ctx, func(t *txn) { t.linkKey(id, key) })
}

// linkKey also makes this the key's last hero, however close the two logins were.
func (t *txn) linkKey(id game.HeroID, key string) {
	used := 1 + t.number(`SELECT COALESCE(MAX(used), 0) FROM hero_keys WHERE fingerprint = $1`, key)
	t.exec(`INSERT INTO hero_keys (fingerprint, hero, used) VALUES ($1, $2, $3)
		ON CONFLICT (fingerprint, hero) DO UPDATE SET used = excluded.used`, key, id, used)
}

// UnlinkKey takes a key from a hero.
func (s *Store) UnlinkKey(ctx context.Context, id game.HeroID, key string) error {
	return s.update(ctx, `DELETE FROM hero_keys WHERE hero = $1 AND fingerprint = $2`, id, key)
}

// Since returns when a hero became lasting.
func (s *Store) Since(ctx context.Context, id game.HeroID) (int64, error) {
	return first(list(ctx, s.reads, column[int64], `SELECT created FROM heroes WHERE id = $1`, id))
}
