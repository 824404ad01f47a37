// Package builtin holds the adventure and the realm that ship inside the binary. The server adds them to its shelf of
// worlds.
package builtin

import "embed"

// Realm is the name of the realm, and of its folder in Worlds.
const Realm = "realm"

// Worlds holds the adventure's files and the realm's folder.
//
//go:embed *.txt *.toml realm/*.toml realm/rules/*.toml
var Worlds embed.FS
