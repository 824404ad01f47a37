package format

import "catacomb/internal/content/worldfile"

// These limits apply to more than one step of reading a realm. Each number's own range is in its field's tag.
const (
	// MaxDefined is the most rooms that a realm may have. It may have as many monsters, items, shops, quests and triggers.
	MaxDefined = 500_000
	// MaxDepth is how deep tables and lists may be nested.
	MaxDepth = 24
	// MaxEntries is the most entries in a list or a Table, other than an area's tables of definitions.
	MaxEntries = worldfile.MaxEntries
)
