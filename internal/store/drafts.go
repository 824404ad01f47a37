package store

import (
	"context"
	"database/sql"
	"errors"

	"catacomb/internal/game"
)

// A Draft is a realm whose home is the database.
type Draft struct {
	ID                             int64
	Name                           string
	Owner                          game.HeroID
	Revision, Published, Submitted int

	// WasOffered is set once players have had it. Until then, any characters under its name are another world's.
	WasOffered bool
	// IsOwnerless is set once its owner's hero has been deleted.
	IsOwnerless bool
}

// A Member is one of a draft's builders.
type Member struct {
	ID   game.HeroID
	Name string
}

// Drafts is the part of a Store that holds them.
type Drafts struct{ s *Store }

// Drafts returns that part.
func (s *Store) Drafts() Drafts { return Drafts{s} }

const draftColumns = `SELECT id, name, owner, revision, published, submitted, offered = 1,
	NOT EXISTS (SELECT 1 FROM draft_builders WHERE draft = drafts.id AND hero = drafts.owner) FROM drafts `

func scanDraft(rows *sql.Rows, d *Draft) error {
	return rows.Scan(&d.ID, &d.Name, &d.Owner, &d.Revision, &d.Published, &d.Submitted, &d.WasOffered, &d.IsOwnerless)
}

// Named gives ErrNotFound if there is none.
func (d Drafts) Named(ctx context.Context, name string) (Draft, error) {
	return first(list(ctx, d.s.reads, scanDraft, draftColumns+`WHERE name = $1`, name))
}

// All are in order of name.
func (d Drafts) All(ctx context.Context) ([]Draft, error) {
	return list(ctx, d.s.reads, scanDraft, draftColumns+`ORDER BY name`)
}

// Of returns those that a hero builds.
func (d Drafts) Of(ctx context.Context, hero game.HeroID) ([]Draft, error) {
	return list(ctx, d.s.reads, scanDraft, draftColumns+`WHERE id IN (SELECT draft FROM draft_builders WHERE hero = $1) ORDER BY name`, hero)
}

// ErrDraftExists means that the name is taken.
var ErrDraftExists = errors.New("a draft has that name")

// Create makes one with its first revision. Any characters of an earlier realm that was deleted go.
func (d Drafts) Create(ctx context.Context, draft Draft, r Revision, worlds ...string) error {
	return d.s.write(ctx, func(t *txn) {
		const insert = `INSERT INTO drafts (id, name, owner, revision, history, published, submitted) VALUES ($1, $2, $3, 0, 0, 0, 0) ON CONFLICT DO NOTHING`
		if t.exec(insert, draft.ID, draft.Name, draft.Owner) == 0 {
			t.fail(ErrDraftExists)
		}
		t.exec(`INSERT INTO draft_builders (hero, draft) VALUES ($1, $2)`, draft.Owner, draft.ID)
		t.forgetWorlds(worlds)
		t.revise(draft.ID, r, 0)
	})
}

// Delete erases one, and all that is kept under the names of its worlds.
func (d Drafts) Delete(ctx context.Context, id int64, worlds ...string) error {
	return d.s.write(ctx, func(t *txn) {
		t.exec(`DELETE FROM drafts WHERE id = $1`, id)
		for _, table := range []string{"draft_builders", "definitions", "revisions", "revision_parts", "editions", "script_faults"} {
			t.exec(`DELETE FROM `+table+` WHERE draft = $1`, id)
		}
		t.forgetWorlds(worlds)
	})
}

func (t *txn) forgetWorlds(worlds []string) {
	for _, world := range worlds {
		t.exec(`DELETE FROM realms WHERE name = $1`, world)
		t.exec(`DELETE FROM realm_records WHERE realm = $1`, world)
		t.exec(`DELETE FROM characters WHERE realm = $1`, world)
		t.exec(`DELETE FROM seen_rooms WHERE realm = $1`, world)
	}
}

// IsPlayed reports whether any hero has a character in a realm of that name.
func (d Drafts) IsPlayed(ctx context.Context, name string) (bool, error) {
	found, err := list(ctx, d.s.reads, column[int64], `SELECT node FROM realms WHERE name = $1`, name)
	return len(found) > 0, err
}

// Members are in order of name.
func (d Drafts) Members(ctx context.Context, id int64) ([]Member, error) {
	return list(ctx, d.s.reads, func(rows *sql.Rows, m *Member) error { return rows.Scan(&m.ID, &m.Name) },
		`SELECT heroes.id, heroes.name FROM draft_builders JOIN heroes ON heroes.id = hero WHERE draft = $1 ORDER BY name_key`, id)
}

// SetMember adds a builder to a draft, or takes one off it.
func (d Drafts) SetMember(ctx context.Context, id int64, hero game.HeroID, isMember bool) error {
	query := `DELETE FROM draft_builders WHERE hero = $1 AND draft = $2`
	if isMember {
		query = `INSERT INTO draft_builders (hero, draft) VALUES ($1, $2) ON CONFLICT DO NOTHING`
	}
	return d.s.write(ctx, func(t *txn) { t.exec(query, hero, id) })
}

// SetBuilder lets a hero start realms, or stops them.
func (d Drafts) SetBuilder(ctx context.Context, hero game.HeroID, isBuilder bool) error {
	query := `DELETE FROM builders WHERE hero = $1`
	if isBuilder {
		query = `INSERT INTO builders (hero) VALUES ($1) ON CONFLICT DO NOTHING`
	}
	return d.s.write(ctx, func(t *txn) { t.exec(query, hero) })
}

// IsBuilder reports whether an admin has made a hero one.
func (d Drafts) IsBuilder(ctx context.Context, hero game.HeroID) (bool, error) {
	found, err := list(ctx, d.s.reads, column[int64], `SELECT hero FROM builders WHERE hero = $1 UNION SELECT id FROM heroes WHERE id = $1 AND admin = 1`, hero)
	return len(found) > 0, err
}

// HeroesOfKey returns those whom an SSH key logs in as, the last used first.
func (d Drafts) HeroesOfKey(ctx context.Context, key string) ([]Member, error) {
	return list(ctx, d.s.reads, func(rows *sql.Rows, m *Member) error { return rows.Scan(&m.ID, &m.Name) },
		`SELECT heroes.id, heroes.name FROM hero_keys JOIN heroes ON heroes.id = hero WHERE fingerprint = $1 ORDER BY used DESC`, key)
}

// PostRuling leaves a letter from the server for a hero. It is kept even if their mailbox is full, since only an admin causes one.
func (d Drafts) PostRuling(ctx context.Context, hero game.HeroID, words string) error {
	return d.s.write(ctx, func(t *txn) {
		t.exec(`INSERT INTO letters (id, hero, sender, name, sent, tell, seen, words) VALUES ($1, $2, 0, $3, $4, 0, 0, $5)`,
			t.next("letter"), hero, rulingSender, now(), words)
	})
}

// rulingSender has punctuation that no hero's name may, so nobody can imitate or ignore it.
const rulingSender = "[the admins]"
