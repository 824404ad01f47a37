package store

import (
	"context"
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/store/sqldb"
)

// Access says what a builder may change in a draft.
type Access struct {
	// HasWholeRealm covers every area, and the settings and rules, which are in none. Areas is then empty.
	HasWholeRealm bool
	// Areas has the ids of the builder's areas, in order. An area that has been destroyed stays among them, so that its
	// builder can bring it back or publish its removal.
	Areas []string
}

// Covers reports whether the builder may change what is in an area. The area "" holds the settings and rules.
func (a Access) Covers(area string) bool { return a.HasWholeRealm || slices.Contains(a.Areas, area) }

// wholeRealm is stored in place of a list of areas. No area can have it as its id.
const wholeRealm = "*"

func parseAccess(stored string) Access {
	if stored == wholeRealm {
		return Access{HasWholeRealm: true}
	}
	return Access{Areas: strings.Fields(stored)}
}

func (a Access) stored() string {
	if a.HasWholeRealm {
		return wholeRealm
	}
	return strings.Join(a.Areas, " ")
}

// SetAccess changes a builder's access. It returns ErrStale unless the hero is a builder whose access is still before.
func (d Drafts) SetAccess(ctx context.Context, id int64, hero game.HeroID, before, after Access) error {
	return d.db.Write(ctx, func(tx *sqldb.Tx) {
		const update = `UPDATE draft_builders SET areas = $4 WHERE draft = $1 AND hero = $2 AND areas = $3`
		updated := tx.Exec(update, id, hero, before.stored(), after.stored())
		if updated == 0 {
			tx.Fail(ErrStale)
		}
	})
}
