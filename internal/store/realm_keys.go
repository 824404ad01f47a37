package store

import (
	"context"

	"catacomb/internal/store/sqldb"
)

// Format4SharedRealm is the name under which format 4 stored both the built-in realm and any host's world that hid it.
const Format4SharedRealm = "realm"

// AssignSharedRealm moves what is stored under Format4SharedRealm to the storage key of the world that now has that name.
// It finishes the migration to format 5, which SQL alone cannot do because it does not know the host's worlds.
// Only the first call on a database has any effect.
func (j Journal) AssignSharedRealm(ctx context.Context, key string) error {
	return j.db.Write(ctx, func(tx *sqldb.Tx) {
		isFirst := tx.Exec(`INSERT INTO counters (name, value) VALUES ('shared realm assigned', 1) ON CONFLICT DO NOTHING`) == 1
		if !isFirst || key == Format4SharedRealm {
			return
		}
		tx.Exec(`UPDATE realms SET name = $1 WHERE name = $2`, key, Format4SharedRealm)
		tx.Exec(`UPDATE realm_records SET realm = $1 WHERE realm = $2`, key, Format4SharedRealm)
		tx.Exec(`UPDATE characters SET realm = $1 WHERE realm = $2`, key, Format4SharedRealm)
		tx.Exec(`UPDATE standings SET realm = $1 WHERE realm = $2`, key, Format4SharedRealm)
		tx.Exec(`UPDATE seen_rooms SET realm = $1 WHERE realm = $2`, key, Format4SharedRealm)
	})
}
