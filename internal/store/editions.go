package store

import (
	"context"
	"database/sql"
)

// An Authority says whether a submitted revision needs an admin's approval.
type Authority int

// The authorities.
const (
	NeedsApproval Authority = iota // The revision waits, unless players have it already.
	Trusted                        // It waits only if an admin has withdrawn the realm.
	Admin                          // It never waits.
)

// Submit keeps the files of a revision, in place of any that were waiting, and reports whether players are to have them now.
// That is decided under the draft's row lock, so a withdrawal cannot come between the decision and the publication.
func (d Drafts) Submit(ctx context.Context, id int64, revision int, files map[string]string, by Authority) (isPublished bool, err error) {
	var rows []row
	for name, body := range files {
		rows = append(rows, row{id, revision, name, body})
	}
	err = d.s.write(ctx, func(t *txn) {
		if t.exec(`UPDATE drafts SET submitted = $2 WHERE id = $1`, id, revision) == 0 {
			t.fail(ErrNotFound)
		}
		t.execBulk(`INSERT INTO editions (draft, revision, file, body) %s ON CONFLICT DO NOTHING`, rows)
		isOnOffer := t.number(`SELECT published FROM drafts WHERE id = $1`, id) == int64(revision)
		isHeld := t.number(`SELECT held FROM drafts WHERE id = $1`, id) != 0
		isPublished = by == Admin || by == Trusted && !isHeld || isOnOffer
		if isPublished {
			t.approve(id, revision)
		}
		t.dropEditions(id)
	})
	return isPublished, err
}

// Approve publishes a revision, or gives ErrStale unless it is the one that waits.
func (d Drafts) Approve(ctx context.Context, id int64, revision int) error {
	return d.s.write(ctx, func(t *txn) {
		t.approve(id, revision)
		t.dropEditions(id)
	})
}

func (t *txn) approve(id int64, revision int) {
	const publish = `UPDATE drafts SET published = submitted, submitted = 0, offered = 1, held = 0 WHERE id = $1 AND submitted = $2`
	if t.exec(publish, id, revision) == 0 {
		t.fail(ErrStale)
	}
	t.exec(`DELETE FROM script_faults WHERE draft = $1`, id)
}

// Decline drops the revision that waits for approval.
func (d Drafts) Decline(ctx context.Context, id int64) error {
	return d.s.write(ctx, func(t *txn) {
		t.exec(`UPDATE drafts SET submitted = 0 WHERE id = $1`, id)
		t.dropEditions(id)
	})
}

// Withdraw drops what players have, and what waits for approval. After an admin's withdrawal, only an admin can offer it again.
func (d Drafts) Withdraw(ctx context.Context, id int64, isByAdmin bool) error {
	return d.s.write(ctx, func(t *txn) {
		t.exec(`UPDATE drafts SET submitted = 0, published = 0 WHERE id = $1`, id)
		if isByAdmin {
			t.exec(`UPDATE drafts SET held = 1 WHERE id = $1`, id)
		}
		t.dropEditions(id)
	})
}

func (t *txn) dropEditions(id int64) {
	t.exec(`DELETE FROM editions WHERE draft = $1 AND revision NOT IN (SELECT published FROM drafts WHERE id = $1 UNION SELECT submitted FROM drafts WHERE id = $1)`, id)
}

// Edition returns the files of a revision that is published or submitted, by name.
func (d Drafts) Edition(ctx context.Context, id int64, revision int) (map[string]string, error) {
	files := make(map[string]string)
	err := each(ctx, d.s.reads, func(rows *sql.Rows) error {
		var name, body string
		err := rows.Scan(&name, &body)
		files[name] = body
		return err
	}, `SELECT file, body FROM editions WHERE draft = $1 AND revision = $2`, id, revision)
	if err == nil && len(files) == 0 {
		err = ErrNotFound
	}
	return files, err
}

// NoteFault keeps the last error of a thing's script, and reports whether it is news.
func (d Drafts) NoteFault(ctx context.Context, id int64, thing, words string) (isNews bool, err error) {
	err = d.s.write(ctx, func(t *txn) {
		isNews = t.exec(`INSERT INTO script_faults (draft, thing, seen, words) VALUES ($1, $2, $3, $4)
			ON CONFLICT (draft, thing) DO UPDATE SET seen = excluded.seen, words = excluded.words WHERE script_faults.words <> excluded.words`, id, thing, now(), words) > 0
	})
	return isNews, err
}

// Faults returns the latest of those.
func (d Drafts) Faults(ctx context.Context, id int64, count int) ([]string, error) {
	return list(ctx, d.s.reads, column[string], `SELECT words FROM script_faults WHERE draft = $1 ORDER BY seen DESC, thing LIMIT $2`, id, count)
}
