package store

import (
	"context"
	"database/sql"
	"errors"

	"catacomb/internal/game"
	"catacomb/internal/store/sqldb"
)

// A Draft is a realm that is built on the server and stored in the database.
type Draft struct {
	ID    int64
	Name  string
	Owner game.HeroID
	// Revision is the number of the latest revision.
	Revision int
	// Published is the revision that players have, or 0.
	Published int
	// Submitted is the revision that waits for approval, or 0.
	Submitted int
	// PartialRevision is the latest revision that published or submitted only some areas, or 0.
	PartialRevision int
	// AdoptedKey is the storage key of the folder's world from which the realm was adopted, or "" if it was not.
	AdoptedKey string

	// WasPublished is set once the draft has been published. Until then, any characters that are stored under its name
	// belong to another world.
	WasPublished bool
	// IsOwnerless is set once the owner's hero has been deleted.
	IsOwnerless bool
}

// IsAdopted reports whether the realm has taken the place of a world in the server's folder.
func (d Draft) IsAdopted() bool { return d.AdoptedKey != "" }

// A Member is one of a draft's builders.
type Member struct {
	ID   game.HeroID
	Name string
	Access
}

// Drafts holds the queries for drafts, their builders and their revisions.
type Drafts struct{ db *sqldb.DB }

const selectDraft = `SELECT id, name, owner, revision, published, submitted, partial_revision, adopted_key, offered = 1,
	NOT EXISTS (SELECT 1 FROM draft_builders WHERE draft = drafts.id AND hero = drafts.owner) FROM drafts `

func scanDraft(rows *sql.Rows, d *Draft) error {
	return rows.Scan(&d.ID, &d.Name, &d.Owner, &d.Revision, &d.Published, &d.Submitted, &d.PartialRevision, &d.AdoptedKey,
		&d.WasPublished, &d.IsOwnerless)
}

func scanHeroName(rows *sql.Rows, m *Member) error { return rows.Scan(&m.ID, &m.Name) }

func scanMember(rows *sql.Rows, m *Member) error {
	var areas string
	err := rows.Scan(&m.ID, &m.Name, &areas)
	m.Access = parseAccess(areas)
	return err
}

// Named returns the draft with a name, or ErrNotFound.
func (d Drafts) Named(ctx context.Context, name string) (Draft, error) {
	return sqldb.First(ctx, d.db.Reads, scanDraft, selectDraft+`WHERE name = $1`, name)
}

// All returns every draft, in order of name.
func (d Drafts) All(ctx context.Context) ([]Draft, error) {
	return sqldb.List(ctx, d.db.Reads, scanDraft, selectDraft+`ORDER BY name`)
}

// WithMember returns the drafts of which a hero is a member, in order of name.
func (d Drafts) WithMember(ctx context.Context, hero game.HeroID) ([]Draft, error) {
	return sqldb.List(ctx, d.db.Reads, scanDraft,
		selectDraft+`WHERE id IN (SELECT draft FROM draft_builders WHERE hero = $1) ORDER BY name`, hero)
}

// ErrDraftExists means that another draft has the same name.
var ErrDraftExists = errors.New("a draft has that name")

// Create stores a new draft with its first revision. It deletes any characters and realm state that remain under the
// names in worlds.
func (d Drafts) Create(ctx context.Context, draft Draft, r Revision, worlds ...string) error {
	return d.db.Write(ctx, func(tx *sqldb.Tx) { createDraft(tx, draft, r, worlds) })
}

// CreatePublished is like Create, but also publishes the first revision, whose files are given.
func (d Drafts) CreatePublished(ctx context.Context, draft Draft, r Revision, files map[string]string, worlds ...string) error {
	return d.db.Write(ctx, func(tx *sqldb.Tx) {
		createDraft(tx, draft, r, worlds)
		submit(tx, draft.ID, r.Number, files, Admin)
	})
}

func createDraft(tx *sqldb.Tx, draft Draft, r Revision, worlds []string) {
	const insert = `INSERT INTO drafts (id, name, owner, adopted_key, revision, history, published, submitted) ` +
		`VALUES ($1, $2, $3, $4, 0, 0, 0, 0) ON CONFLICT DO NOTHING`
	inserted := tx.Exec(insert, draft.ID, draft.Name, draft.Owner, draft.AdoptedKey)
	if inserted == 0 {
		tx.Fail(ErrDraftExists)
	}
	tx.Exec(`INSERT INTO draft_builders (hero, draft, areas) VALUES ($1, $2, $3)`, draft.Owner, draft.ID, wholeRealm)
	deleteWorldData(tx, worlds)
	saveRevision(tx, draft.ID, r, 0)
}

// Delete deletes a draft, and the characters and realm state that are stored under the names in worlds.
func (d Drafts) Delete(ctx context.Context, id int64, worlds ...string) error {
	return d.db.Write(ctx, func(tx *sqldb.Tx) {
		tx.Exec(`DELETE FROM drafts WHERE id = $1`, id)
		for _, table := range []string{"draft_builders", "definitions", "revisions", "revision_parts", "editions", "script_faults"} {
			tx.Exec(`DELETE FROM `+table+` WHERE draft = $1`, id)
		}
		deleteWorldData(tx, worlds)
	})
}

func deleteWorldData(tx *sqldb.Tx, worlds []string) {
	for _, world := range worlds {
		tx.Exec(`DELETE FROM realms WHERE name = $1`, world)
		tx.Exec(`DELETE FROM realm_records WHERE realm = $1`, world)
		tx.Exec(`DELETE FROM characters WHERE realm = $1`, world)
		tx.Exec(`DELETE FROM seen_rooms WHERE realm = $1`, world)
		tx.Exec(`DELETE FROM character_history WHERE realm = $1`, world)
		tx.Exec(`DELETE FROM thing_holders WHERE realm = $1`, world)
		tx.Exec(`DELETE FROM standings WHERE realm = $1`, world)
	}
}

// IsPlayed reports whether a realm of that name has ever been run, and so may have characters.
func (d Drafts) IsPlayed(ctx context.Context, name string) (bool, error) {
	return sqldb.Exists(ctx, d.db.Reads, `SELECT node FROM realms WHERE name = $1`, name)
}

// Members returns the builders of a draft, in order of name.
func (d Drafts) Members(ctx context.Context, id int64) ([]Member, error) {
	return sqldb.List(ctx, d.db.Reads, scanMember,
		`SELECT heroes.id, heroes.name, areas FROM draft_builders JOIN heroes ON heroes.id = hero WHERE draft = $1 ORDER BY name_key`, id)
}

// SetMember adds a builder to a draft, or removes one. A new builder has no area.
func (d Drafts) SetMember(ctx context.Context, id int64, hero game.HeroID, isMember bool) error {
	query := `DELETE FROM draft_builders WHERE hero = $1 AND draft = $2`
	if isMember {
		query = `INSERT INTO draft_builders (hero, draft, areas) VALUES ($1, $2, '') ON CONFLICT DO NOTHING`
	}
	return d.db.Write(ctx, func(tx *sqldb.Tx) { tx.Exec(query, hero, id) })
}

// SetBuilder grants or revokes a hero's right to start new drafts.
func (d Drafts) SetBuilder(ctx context.Context, hero game.HeroID, isBuilder bool) error {
	query := `DELETE FROM builders WHERE hero = $1`
	if isBuilder {
		query = `INSERT INTO builders (hero) VALUES ($1) ON CONFLICT DO NOTHING`
	}
	return d.db.Write(ctx, func(tx *sqldb.Tx) { tx.Exec(query, hero) })
}

// IsBuilder reports whether a hero has been given the right to start new drafts. An admin always has that right.
func (d Drafts) IsBuilder(ctx context.Context, hero game.HeroID) (bool, error) {
	return sqldb.Exists(ctx, d.db.Reads,
		`SELECT hero FROM builders WHERE hero = $1 UNION SELECT id FROM heroes WHERE id = $1 AND admin = 1`, hero)
}

// HeroesOfKey returns the heroes that an SSH key can log in as, the most recently used first.
func (d Drafts) HeroesOfKey(ctx context.Context, key string) ([]Member, error) {
	return sqldb.List(ctx, d.db.Reads, scanHeroName,
		`SELECT heroes.id, heroes.name FROM hero_keys JOIN heroes ON heroes.id = hero WHERE fingerprint = $1 ORDER BY used DESC`, key)
}

// SendAdminMail mails an admin's decision to a hero. It ignores the limits of the mailbox, because only an admin can cause
// such mail.
func (d Drafts) SendAdminMail(ctx context.Context, hero game.HeroID, words string) error {
	return d.db.Write(ctx, func(tx *sqldb.Tx) {
		tx.Exec(`INSERT INTO letters (id, hero, sender, name, sent, tell, seen, words) VALUES ($1, $2, 0, $3, $4, 0, 0, $5)`,
			nextNumber(tx, "letter"), hero, adminSender, now(), words)
	})
}

// adminSender contains punctuation that a hero's name cannot, so that nobody can imitate or ignore this sender.
const adminSender = "[the admins]"
