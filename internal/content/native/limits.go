package native

import (
	"catacomb/internal/content/worldfile"
	"catacomb/internal/script"
)

// Limits besides those of the content package, and the ranges in the format's tags.
const (
	maxTotalSize = 256 << 20 // bytes, of all the files
	maxAreas     = 20_000
	MaxDefined   = 500_000   // rooms; and as many of monsters, of items and of quests
	maxPlaced    = 5_000_000 // copies of monsters and items, once every count is multiplied out

	maxValues     = 5_000_000 // in one file
	MaxExpression = 1 << 20   // bytes in one key and its value
	MaxDepth      = 24        // tables and lists within each other
	maxEntries    = worldfile.MaxEntries

	maxID     = worldfile.MaxID
	maxPhrase = worldfile.MaxPhrase
	maxProse  = worldfile.MaxProse
	maxKit    = 10
	maxScript = script.MaxSource
)
