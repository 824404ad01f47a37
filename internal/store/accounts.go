package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/store/sqldb"
)

// Accounts holds the queries for registered heroes and their SSH keys.
type Accounts struct{ db *sqldb.DB }

// A Hero is the account of a registered hero.
type Hero struct {
	ID   game.HeroID
	Name string
	// Password is a hash. It is empty if the hero logs in only by key.
	Password string
	Admin    bool
	Settings Settings
}

// Settings are what a player has chosen. The zero value is every default.
type Settings struct {
	Reader bool `json:"reader,omitempty"`
	// Colour is "on" or "off", or empty to follow the client.
	Colour string `json:"colour,omitempty"`
	// Width is 0 to follow the client, and negative to turn wrapping off.
	Width      int  `json:"width,omitempty"`
	ASCII      bool `json:"ascii,omitempty"`
	NoPanel    bool `json:"no_panel,omitempty"`
	NoWatchers bool `json:"no_watchers,omitempty"`
	// Wait says whether a fight in a realm waits for the player's orders. It is "on" or "off", or empty to follow
	// Reader.
	Wait string `json:"wait,omitempty"`
	// Gender is the wording.Gender of phrases about the hero. It is empty for neutral.
	Gender string `json:"gender,omitempty"`
	// Ignored has the names.Key of each hero whom the player ignores.
	Ignored []string `json:"ignored,omitempty"`
	// HintsShown has one bit for each hint that has been shown.
	HintsShown uint32 `json:"hints,omitempty"`

	NoChat  bool              `json:"no_chat,omitempty"`
	Aliases map[string]string `json:"aliases,omitempty"`

	// Bought has the IDs of what the hero has bought with banked gold. It is saved in the same write as Spent and
	// Title, so a hero can never pay without receiving.
	Bought []string `json:"bought,omitempty"`
	Spent  int      `json:"spent,omitempty"`
	Title  string   `json:"title,omitempty"`

	// ChangingPassword means that the hero's previous connection ended during a change of password.
	ChangingPassword bool `json:"changing_password,omitempty"`
	// Visiting is the realm that the hero returns to at the next login.
	Visiting string `json:"visiting,omitempty"`
	// RestingUntil is the time until which a login returns the hero to the lobby.
	RestingUntil int64 `json:"resting_until,omitempty"`
}

// ErrNameTaken means that another hero has the same name, or a name that looks like it.
var ErrNameTaken = errors.New("that name is taken")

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
func (a Accounts) HeroLike(ctx context.Context, name string) (Hero, error) {
	return sqldb.First(ctx, a.db.Reads, scanHero, selectHero+`WHERE name_key = $1 OR name_shape = $2 ORDER BY name_key = $1 DESC`,
		names.Key(name), names.LookalikeKey(name))
}

// HeroNamed returns the hero with that name, ignoring case.
func (a Accounts) HeroNamed(ctx context.Context, name string) (Hero, error) {
	return sqldb.First(ctx, a.db.Reads, scanHero, selectHero+`WHERE name_key = $1`, names.Key(name))
}

// LastHero returns the hero who most recently logged in with a key.
func (a Accounts) LastHero(ctx context.Context, key string) (Hero, error) {
	return sqldb.First(ctx, a.db.Reads, scanHero,
		selectHero+`WHERE id = (SELECT hero FROM hero_keys WHERE fingerprint = $1 ORDER BY used DESC LIMIT 1)`, key)
}

// CreateHero registers a guest, who keeps everything that is already recorded under their ID. If key is not empty, it
// is linked to the hero.
func (a Accounts) CreateHero(ctx context.Context, h Hero, key string) error {
	return a.db.Write(ctx, func(tx *sqldb.Tx) {
		inserted := tx.Exec(`INSERT INTO heroes (id, name, name_key, name_shape, password, admin, settings, created)
			VALUES ($1, $2, $3, $4, $5, 0, $6, $7) ON CONFLICT DO NOTHING`,
			h.ID, h.Name, names.Key(h.Name), names.LookalikeKey(h.Name), h.Password, encode(h.Settings), now())
		if inserted == 0 {
			tx.Fail(ErrNameTaken)
		}
		if key != "" {
			linkKey(tx, h.ID, key)
		}
	})
}

// SetPassword replaces a hero's password hash.
func (a Accounts) SetPassword(ctx context.Context, id game.HeroID, hash string) error {
	return a.db.Update(ctx, `UPDATE heroes SET password = $2 WHERE id = $1`, id, hash)
}

// SetSettings replaces a hero's settings.
func (a Accounts) SetSettings(ctx context.Context, id game.HeroID, settings Settings) error {
	return a.db.Update(ctx, `UPDATE heroes SET settings = $2 WHERE id = $1`, id, encode(settings))
}

// UpdateSettings changes some of a hero's settings. It reads the others from the database, because a newer login may
// have changed them.
func (a Accounts) UpdateSettings(ctx context.Context, id game.HeroID, amend func(*Settings)) error {
	return a.db.Write(ctx, func(tx *sqldb.Tx) {
		hero, err := sqldb.First(ctx, tx, scanHero, selectHero+`WHERE id = $1`, id)
		tx.Fail(err)
		amend(&hero.Settings)
		tx.Exec(`UPDATE heroes SET settings = $2 WHERE id = $1`, id, encode(hero.Settings))
	})
}

// SetAdmin grants or revokes a hero's admin rights.
func (a Accounts) SetAdmin(ctx context.Context, id game.HeroID, admin bool) error {
	return a.db.Update(ctx, `UPDATE heroes SET admin = $2 WHERE id = $1`, id, bit(admin))
}

// IsAdmin reports whether a hero, or any hero that a key owns, is an admin.
func (a Accounts) IsAdmin(ctx context.Context, id game.HeroID, key string) (bool, error) {
	return sqldb.Exists(ctx, a.db.Reads, `SELECT id FROM heroes WHERE admin = 1
		AND id IN (SELECT hero FROM hero_keys WHERE fingerprint = $2 UNION SELECT CAST($1 AS BIGINT))`, id, key)
}

// RegisteredAt returns the time at which a hero registered.
func (a Accounts) RegisteredAt(ctx context.Context, id game.HeroID) (int64, error) {
	return sqldb.First(ctx, a.db.Reads, sqldb.Column[int64], `SELECT created FROM heroes WHERE id = $1`, id)
}
