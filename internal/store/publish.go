package store

import (
	"context"
	"database/sql"

	"catacomb/internal/store/sqldb"
)

// An Authority says whether a submitted revision needs an admin's approval.
type Authority int

// These are the levels of authority.
const (
	// NeedsApproval makes the revision wait, unless it is already published.
	NeedsApproval Authority = iota
	// Trusted makes the revision wait only if an admin has withdrawn the realm.
	Trusted
	// Admin publishes the revision at once.
	Admin
)

// Submit stores the files of a revision in place of any that were waiting for approval, and reports whether it also
// published them. It decides that while it holds the lock on the draft's row, so a withdrawal cannot come between the
// decision and the publication.
//
// It returns ErrStale if the draft is gone, or if some areas were published alone at that revision or since.
func (d Drafts) Submit(ctx context.Context, id int64, revision int, files map[string]string, by Authority) (isPublished bool, err error) {
	err = d.db.Write(ctx, func(tx *sqldb.Tx) {
		locked := tx.Exec(`UPDATE drafts SET submitted = submitted WHERE id = $1 AND partial_revision < $2`, id, revision)
		if locked == 0 {
			tx.Fail(ErrStale)
		}
		isPublished = submit(tx, id, revision, files, by)
	})
	return isPublished, err
}

// SubmitPartial is like Submit, for files that have only some areas from the draft. No revision of the draft has just
// those files, so it saves r as the next revision, and returns the number that they then go by.
//
// The other areas are from the published or the submitted revision of base. It returns ErrStale if either has changed.
func (d Drafts) SubmitPartial(
	ctx context.Context, base Draft, r Revision, files map[string]string, by Authority,
) (revision int, isPublished bool, err error) {
	err = d.db.Write(ctx, func(tx *sqldb.Tx) {
		const reserve = `UPDATE drafts SET partial_revision = revision + 1 WHERE id = $1 AND published = $2 AND submitted = $3`
		updated := tx.Exec(reserve, base.ID, base.Published, base.Submitted)
		if updated == 0 {
			tx.Fail(ErrStale)
		}
		r.Number = int(tx.Int(`SELECT partial_revision FROM drafts WHERE id = $1`, base.ID))
		saveRevision(tx, base.ID, r, 0)
		isPublished = submit(tx, base.ID, r.Number, files, by)
	})
	return r.Number, isPublished, err
}

func submit(tx *sqldb.Tx, id int64, revision int, files map[string]string, by Authority) (isPublished bool) {
	var rows []sqldb.Row
	for name, body := range files {
		rows = append(rows, sqldb.Row{id, revision, name, body})
	}
	tx.Exec(`UPDATE drafts SET submitted = $2 WHERE id = $1`, id, revision)
	tx.ExecBulk(`INSERT INTO editions (draft, revision, file, body) %s ON CONFLICT DO NOTHING`, rows)
	wasPublished := tx.Int(`SELECT published FROM drafts WHERE id = $1`, id) == int64(revision)
	withdrawnByAdmin := tx.Int(`SELECT held FROM drafts WHERE id = $1`, id) != 0
	isPublished = by == Admin || (by == Trusted && !withdrawnByAdmin) || wasPublished
	if isPublished {
		approve(tx, id, revision)
	}
	deleteUnusedFiles(tx, id)
	return isPublished
}

// Approve publishes a revision. It returns ErrStale unless that revision is the one that waits for approval.
func (d Drafts) Approve(ctx context.Context, id int64, revision int) error {
	return d.db.Write(ctx, func(tx *sqldb.Tx) {
		approve(tx, id, revision)
		deleteUnusedFiles(tx, id)
	})
}

func approve(tx *sqldb.Tx, id int64, revision int) {
	const publish = `UPDATE drafts SET published = submitted, submitted = 0, offered = 1, held = 0 WHERE id = $1 AND submitted = $2`
	updated := tx.Exec(publish, id, revision)
	if updated == 0 {
		tx.Fail(ErrStale)
	}
	tx.Exec(`DELETE FROM script_faults WHERE draft = $1`, id)
}

// Decline drops the revision that waits for approval.
func (d Drafts) Decline(ctx context.Context, id int64) error {
	return d.db.Write(ctx, func(tx *sqldb.Tx) {
		tx.Exec(`UPDATE drafts SET submitted = 0 WHERE id = $1`, id)
		deleteUnusedFiles(tx, id)
	})
}

// Withdraw removes the published revision, and any revision that waits for approval. After an admin withdraws a realm,
// only an admin can publish it again.
func (d Drafts) Withdraw(ctx context.Context, id int64, isByAdmin bool) error {
	return d.db.Write(ctx, func(tx *sqldb.Tx) {
		tx.Exec(`UPDATE drafts SET submitted = 0, published = 0 WHERE id = $1`, id)
		if isByAdmin {
			tx.Exec(`UPDATE drafts SET held = 1 WHERE id = $1`, id)
		}
		deleteUnusedFiles(tx, id)
	})
}

// deleteUnusedFiles deletes the files of the revisions that are neither published nor waiting for approval.
func deleteUnusedFiles(tx *sqldb.Tx, id int64) {
	tx.Exec(`DELETE FROM editions WHERE draft = $1 `+
		`AND revision NOT IN (SELECT published FROM drafts WHERE id = $1 UNION SELECT submitted FROM drafts WHERE id = $1)`, id)
}

// RevisionFiles returns the files of a published or submitted revision, by file name.
func (d Drafts) RevisionFiles(ctx context.Context, id int64, revision int) (map[string]string, error) {
	files := make(map[string]string)
	err := sqldb.Each(ctx, d.db.Reads, func(rows *sql.Rows) error {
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

// RecordScriptError stores the latest error of the script of a room, monster or item. It reports whether the error differs from
// the previous one.
func (d Drafts) RecordScriptError(ctx context.Context, id int64, owner, message string) (isNew bool, err error) {
	err = d.db.Write(ctx, func(tx *sqldb.Tx) {
		isNew = tx.Exec(`INSERT INTO script_faults (draft, thing, seen, words) VALUES ($1, $2, $3, $4)
			ON CONFLICT (draft, thing) DO UPDATE SET seen = excluded.seen, words = excluded.words `+
			`WHERE script_faults.words <> excluded.words`,
			id, owner, now(), message) > 0
	})
	return isNew, err
}

// ScriptErrors returns the latest script errors of a draft, newest first.
func (d Drafts) ScriptErrors(ctx context.Context, id int64, count int) ([]string, error) {
	return sqldb.List(ctx, d.db.Reads, sqldb.Column[string],
		`SELECT words FROM script_faults WHERE draft = $1 ORDER BY seen DESC, thing LIMIT $2`, id, count)
}
