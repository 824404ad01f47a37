package store

import (
	"context"
	"database/sql"
	"errors"

	"catacomb/internal/game"
)

// A Revision is one change to a draft.
type Revision struct {
	Number  int
	Hero    game.HeroID
	Author  string
	Made    int64
	Summary string
	Settled bool // undo passes over it: it has been undone, or is itself an undoing
	Pushed  bool
	Undoes  int // when it is written
	Parts   []Part
}

// A Part is what a revision does to one definition. An empty body is one that is not there.
type Part struct {
	Name     string
	Place    int
	Old, New string
}

// A Definition is one room, monster or the like, as a draft now has it.
type Definition struct {
	Name            string
	Place, Revision int
	Hero            game.HeroID
	Body            string
}

// ErrStale means that another revision has come first.
var ErrStale = errors.New("the draft has changed")

// Revise writes a revision, and then drops the oldest until the history is within so many bytes.
func (d Drafts) Revise(ctx context.Context, id int64, r Revision, maxHistory int) error {
	return d.s.write(ctx, func(t *txn) { t.revise(id, r, maxHistory) })
}

// rowCost stands for what a row takes besides its text.
const rowCost = 100

func (t *txn) revise(id int64, r Revision, maxHistory int) {
	size := rowCost + len(r.Summary)
	var parts, kept []row
	for _, p := range r.Parts {
		size = size + rowCost + len(p.Old) + len(p.New)
		parts = append(parts, row{id, r.Number, p.Name, p.Place, p.Old, p.New})
		if p.New != "" {
			kept = append(kept, row{id, p.Name, p.Place, r.Number, r.Hero, p.New})
		}
	}
	if t.exec(`UPDATE drafts SET revision = $2, history = history + $4 WHERE id = $1 AND revision = $3`, id, r.Number, r.Number-1, size) == 0 {
		t.fail(ErrStale)
	}
	t.exec(`INSERT INTO revisions (draft, number, hero, author, made, summary, settled, pushed, size) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		id, r.Number, r.Hero, r.Author, now(), r.Summary, bit(r.Settled), bit(r.Pushed), size)
	t.execBulk(`INSERT INTO revision_parts (draft, number, name, place, old_body, new_body) %s ON CONFLICT DO NOTHING`, parts)
	t.execBulk(`INSERT INTO definitions (draft, name, place, revision, hero, body) %s
		ON CONFLICT (draft, name) DO UPDATE SET revision = excluded.revision, hero = excluded.hero, body = excluded.body`, kept)
	if len(kept) < len(parts) {
		t.exec(`DELETE FROM definitions WHERE draft = $1 AND name IN (SELECT name FROM revision_parts WHERE draft = $1 AND number = $2 AND new_body = '')`, id, r.Number)
	}
	if r.Undoes != 0 {
		t.exec(`UPDATE revisions SET settled = 1 WHERE draft = $1 AND number = $2`, id, r.Undoes)
	}
	for maxHistory > 0 && t.number(`SELECT history FROM drafts WHERE id = $1`, id) > int64(maxHistory) {
		oldest := t.number(`SELECT MIN(number) FROM revisions WHERE draft = $1`, id)
		if oldest == int64(r.Number) {
			break
		}
		t.exec(`UPDATE drafts SET history = history - (SELECT size FROM revisions WHERE draft = $1 AND number = $2) WHERE id = $1`, id, oldest)
		t.exec(`DELETE FROM revisions WHERE draft = $1 AND number = $2`, id, oldest)
		t.exec(`DELETE FROM revision_parts WHERE draft = $1 AND number = $2`, id, oldest)
	}
}

// Definitions returns a draft's, as of one moment.
func (d Drafts) Definitions(ctx context.Context, id int64) (all []Definition, revision int, err error) {
	all, err = list(ctx, d.s.reads, func(rows *sql.Rows, def *Definition) error {
		return rows.Scan(&revision, &def.Name, &def.Place, &def.Revision, &def.Hero, &def.Body)
	}, `SELECT drafts.revision, definitions.name, place, definitions.revision, hero, body FROM definitions JOIN drafts ON id = draft WHERE draft = $1`, id)
	return all, revision, err
}

const revisionColumns = `SELECT number, hero, author, made, summary, settled, pushed FROM revisions WHERE draft = $1 `

func scanRevision(rows *sql.Rows, r *Revision) error {
	var settled, pushed int64
	err := rows.Scan(&r.Number, &r.Hero, &r.Author, &r.Made, &r.Summary, &settled, &pushed)
	r.Settled = settled != 0
	r.Pushed = pushed != 0
	return err
}

// Latest returns so many revisions up to one, the newest first, without their parts.
func (d Drafts) Latest(ctx context.Context, id int64, upTo, count int) ([]Revision, error) {
	return list(ctx, d.s.reads, scanRevision, revisionColumns+`AND number <= $2 ORDER BY number DESC LIMIT $3`, id, upTo, count)
}

// ToUndo returns the number of a hero's last revision that is not settled, or ErrNotFound.
func (d Drafts) ToUndo(ctx context.Context, id int64, hero game.HeroID) (int, error) {
	return first(list(ctx, d.s.reads, column[int], `SELECT number FROM revisions WHERE draft = $1 AND hero = $2 AND settled = 0 ORDER BY number DESC LIMIT 1`, id, hero))
}

// Between returns the revisions after one and up to another, in order and with their parts. It gives ErrNotFound if any has been dropped.
func (d Drafts) Between(ctx context.Context, id int64, after, upTo int) ([]Revision, error) {
	all, err := list(ctx, d.s.reads, scanRevision, revisionColumns+`AND number > $2 AND number <= $3 ORDER BY number`, id, after, upTo)
	if err == nil && len(all) == upTo-after {
		err = each(ctx, d.s.reads, func(rows *sql.Rows) error {
			var number int
			var p Part
			if err := rows.Scan(&number, &p.Name, &p.Place, &p.Old, &p.New); err != nil {
				return err
			}
			all[number-after-1].Parts = append(all[number-after-1].Parts, p)
			return nil
		}, `SELECT number, name, place, old_body, new_body FROM revision_parts WHERE draft = $1 AND number > $2 AND number <= $3 ORDER BY number, place`, id, after, upTo)
	}
	if err == nil && (len(all) != upTo-after || len(all) > 0 && all[0].Parts == nil) {
		err = ErrNotFound
	}
	return all, err
}
