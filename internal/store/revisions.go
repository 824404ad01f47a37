package store

import (
	"context"
	"database/sql"
	"errors"

	"catacomb/internal/game"
	"catacomb/internal/store/sqldb"
)

// A Revision is one change to a draft. One that only marks a publication has no Parts.
type Revision struct {
	Number  int
	Hero    game.HeroID
	Author  string
	Made    int64
	Summary string
	// Settled makes undo skip the revision, because the revision has been undone, is itself an undo, or changes nothing.
	Settled bool
	// Pushed means that the revision came from uploaded files.
	Pushed bool
	// Undoes is the number of the revision that this one undoes, or 0. It is used for writing, and is not read back.
	Undoes int
	Parts  []Part
}

// A Part is the change that a revision makes to one definition. Old is empty for a new definition, and New is empty for
// a deleted one.
type Part struct {
	Name     string
	Place    int
	Old, New string
}

// A Definition is the current text of one room, monster or other part of a draft.
type Definition struct {
	Name            string
	Place, Revision int
	Hero            game.HeroID
	Body            string
}

// ErrStale means that the draft has changed since the caller read it.
var ErrStale = errors.New("the draft has changed")

// Revise stores a revision. It then deletes the oldest revisions until the history fits in maxHistory bytes.
func (d Drafts) Revise(ctx context.Context, id int64, r Revision, maxHistory int) error {
	return d.db.Write(ctx, func(tx *sqldb.Tx) { saveRevision(tx, id, r, maxHistory) })
}

// rowCost is an estimate of the bytes that a row takes in addition to its text.
const rowCost = 100

func saveRevision(tx *sqldb.Tx, id int64, r Revision, maxHistory int) {
	size := rowCost + len(r.Summary)
	var parts, definitions []sqldb.Row
	for _, p := range r.Parts {
		size += rowCost + len(p.Old) + len(p.New)
		parts = append(parts, sqldb.Row{id, r.Number, p.Name, p.Place, p.Old, p.New})
		if p.New != "" {
			definitions = append(definitions, sqldb.Row{id, p.Name, p.Place, r.Number, r.Hero, p.New})
		}
	}
	updated := tx.Exec(`UPDATE drafts SET revision = $2, history = history + $4 WHERE id = $1 AND revision = $3`,
		id, r.Number, r.Number-1, size)
	if updated == 0 {
		tx.Fail(ErrStale)
	}
	tx.Exec(`INSERT INTO revisions (draft, number, hero, author, made, summary, settled, pushed, size) `+
		`VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		id, r.Number, r.Hero, r.Author, now(), r.Summary, bit(r.Settled), bit(r.Pushed), size)
	tx.ExecBulk(`INSERT INTO revision_parts (draft, number, name, place, old_body, new_body) %s ON CONFLICT DO NOTHING`, parts)
	tx.ExecBulk(`INSERT INTO definitions (draft, name, place, revision, hero, body) %s
		ON CONFLICT (draft, name) DO UPDATE SET revision = excluded.revision, hero = excluded.hero, body = excluded.body`, definitions)
	if len(definitions) < len(parts) {
		tx.Exec(`DELETE FROM definitions WHERE draft = $1 `+
			`AND name IN (SELECT name FROM revision_parts WHERE draft = $1 AND number = $2 AND new_body = '')`, id, r.Number)
	}
	if r.Undoes != 0 {
		tx.Exec(`UPDATE revisions SET settled = 1 WHERE draft = $1 AND number = $2`, id, r.Undoes)
	}
	trimHistory(tx, id, r.Number, maxHistory)
}

// trimHistory deletes a draft's oldest revisions until the rest fit in maxHistory bytes. It always keeps the latest
// revision. A maxHistory of 0 means no limit.
func trimHistory(tx *sqldb.Tx, id int64, latest, maxHistory int) {
	for maxHistory > 0 && tx.Int(`SELECT history FROM drafts WHERE id = $1`, id) > int64(maxHistory) {
		oldest := tx.Int(`SELECT MIN(number) FROM revisions WHERE draft = $1`, id)
		if oldest == int64(latest) {
			break
		}
		tx.Exec(`UPDATE drafts SET history = history - (SELECT size FROM revisions WHERE draft = $1 AND number = $2) WHERE id = $1`,
			id, oldest)
		tx.Exec(`DELETE FROM revisions WHERE draft = $1 AND number = $2`, id, oldest)
		tx.Exec(`DELETE FROM revision_parts WHERE draft = $1 AND number = $2`, id, oldest)
	}
}

// Definitions returns all the definitions of a draft, and the revision that they belong to. It uses a single query, so
// the two are consistent.
func (d Drafts) Definitions(ctx context.Context, id int64) (all []Definition, revision int, err error) {
	all, err = sqldb.List(ctx, d.db.Reads, func(rows *sql.Rows, def *Definition) error {
		return rows.Scan(&revision, &def.Name, &def.Place, &def.Revision, &def.Hero, &def.Body)
	}, `SELECT drafts.revision, definitions.name, place, definitions.revision, hero, body FROM definitions JOIN drafts ON id = draft `+
		`WHERE draft = $1`, id)
	return all, revision, err
}

const selectRevision = `SELECT number, hero, author, made, summary, settled, pushed FROM revisions WHERE draft = $1 `

func scanRevision(rows *sql.Rows, r *Revision) error {
	var settled, pushed int64
	err := rows.Scan(&r.Number, &r.Hero, &r.Author, &r.Made, &r.Summary, &settled, &pushed)
	r.Settled = settled != 0
	r.Pushed = pushed != 0
	return err
}

// LatestRevisions returns up to count revisions, from number upTo backwards, without their parts.
func (d Drafts) LatestRevisions(ctx context.Context, id int64, upTo, count int) ([]Revision, error) {
	return sqldb.List(ctx, d.db.Reads, scanRevision, selectRevision+`AND number <= $2 ORDER BY number DESC LIMIT $3`, id, upTo, count)
}

// RevisionToUndo returns the number of a hero's latest revision that can be undone, or ErrNotFound.
func (d Drafts) RevisionToUndo(ctx context.Context, id int64, hero game.HeroID) (int, error) {
	return sqldb.First(ctx, d.db.Reads, sqldb.Column[int],
		`SELECT number FROM revisions WHERE draft = $1 AND hero = $2 AND settled = 0 ORDER BY number DESC LIMIT 1`, id, hero)
}

// RevisionsBetween returns the revisions from after+1 to upTo, in order and with their parts. It returns ErrNotFound if any of
// them has been deleted.
func (d Drafts) RevisionsBetween(ctx context.Context, id int64, after, upTo int) ([]Revision, error) {
	all, err := sqldb.List(ctx, d.db.Reads, scanRevision,
		selectRevision+`AND number > $2 AND number <= $3 ORDER BY number`, id, after, upTo)
	if err == nil && len(all) == upTo-after {
		err = sqldb.Each(ctx, d.db.Reads, func(rows *sql.Rows) error {
			var number int
			var p Part
			if err := rows.Scan(&number, &p.Name, &p.Place, &p.Old, &p.New); err != nil {
				return err
			}
			all[number-after-1].Parts = append(all[number-after-1].Parts, p)
			return nil
		}, `SELECT number, name, place, old_body, new_body FROM revision_parts `+
			`WHERE draft = $1 AND number > $2 AND number <= $3 ORDER BY number, place`, id, after, upTo)
	}
	isWhole := len(all) == upTo-after
	// The oldest revision may have been deleted between the two queries.
	if err == nil && isWhole && len(all) > 0 && all[0].Parts == nil {
		isWhole, err = sqldb.Exists(ctx, d.db.Reads, `SELECT number FROM revisions WHERE draft = $1 AND number = $2`, id, after+1)
	}
	if err == nil && !isWhole {
		err = ErrNotFound
	}
	return all, err
}
