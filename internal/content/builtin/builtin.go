// Package builtin holds the adventure and the realm that ship inside the binary.
package builtin

import "embed"

// Adventure is the name of the adventure.
const Adventure = "belfry"

// Realm is the name of the realm, and of its folder in Worlds.
const Realm = "realm"

// Worlds is the adventure's rooms files, and the realm's folder.
//
//go:embed *.txt *.toml realm/*.toml
var Worlds embed.FS
