// Package starter holds the small realm that "mud new realm" writes for a builder to begin from.
package starter

import (
	_ "embed"

	"catacomb/internal/content/native"
)

var (
	//go:embed realm.toml
	realm []byte
	//go:embed village.toml
	village []byte
)

// Write puts the realm in a folder, as native.Save does.
func Write(dir string) error {
	return native.Save(dir, []native.File{{Name: "village.toml", Data: village}, {Name: native.RealmFileName, Data: realm}})
}
