package state

import (
	"encoding/json"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
)

// MaxTitles is how many titles one character can earn.
const MaxTitles = 200

// Titles are those that quests and scripts have given to a character. No player has written them.
type Titles struct {
	// Earned has the oldest first.
	Earned []string `json:"earned,omitempty"`
	// Chosen is shown in place of the newest, if the character has it.
	Chosen   string `json:"chosen,omitempty"`
	IsHidden bool   `json:"hidden,omitempty"`
}

// Shown returns the title that follows the hero's name, or "".
func (t *Titles) Shown() string {
	switch {
	case t.IsHidden || len(t.Earned) == 0:
		return ""
	case t.Chosen != "" && slices.Contains(t.Earned, t.Chosen):
		return t.Chosen
	}
	return t.Earned[len(t.Earned)-1]
}

// ReputeOf returns what anyone may know of a hero.
func ReputeOf(h *game.Hero) game.Repute { return reputeOf(h.Stats.Rules(), Level(h), &Of(h).Titles) }

// StoredRepute implements game.Persistence.
func StoredRepute(realm *content.Layout, data []byte) (game.Repute, error) {
	var record characterRecord
	err := json.Unmarshal(data, &record)
	return reputeOf(realm.Realm.Catalog.Rules, max(record.Level, 1), &record.Titles), err
}

func reputeOf(rules *ruleset.Ruleset, level int, titles *Titles) game.Repute {
	if rules.Advancement == nil {
		level = 0
	}
	return game.Repute{Level: level, Title: titles.Shown()}
}
