// Package starter holds what "mud new" writes for a builder to begin from: a small realm, a copy of some rules, or a language.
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
