package game

import (
	"cmp"
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
	"catacomb/internal/script"
)

// A Vocabulary is the words of a zone that has rules of its own: its language, its verbs and its pages of help. It takes the place
// of the game's own table of verbs. It never changes, and the world sends it to a session once.
type Vocabulary struct {
	Words *wording.Catalog `json:"words"`
	// Verbs lose their functions on the way to another node, where only a session reads them.
	Verbs  []Verb  `json:"verbs"`
	Topics []Topic `json:"topics,omitempty"`
	// Habits maps words that players bring from other MUDs to the names or aliases of commands. Any whole word wins over these,
	// and these win over abbreviations.
	Habits map[string]string `json:"habits,omitempty"`
	// Advice maps other such words to the keys of the phrases that say what to type instead.
	Advice map[string]string `json:"advice,omitempty"`
	// IdleWords are verbs that are no commands. A session sends one as Custom if nothing else has a use for it.
	IdleWords []string `json:"idle_words,omitempty"`
	// Tips has the words for each of the game's tips that applies in the zone, by its Bit.
	Tips map[uint]string `json:"tips,omitempty"`
	// Boards has the ID of each of the zone's own boards.
	Boards []string `json:"boards,omitempty"`

	rules  *ruleset.Ruleset
	script *script.Program
	// usedItems has the names of the items that skills use up, since help lists them.
	usedItems []string
	byKind    map[InputKind]*Verb
}

// NewVocabulary returns the vocabulary for some rules.
func NewVocabulary(rules *ruleset.Ruleset, verbs []Verb, topics []Topic) *Vocabulary {
	v := &Vocabulary{Words: rules.Words, Verbs: verbs, Topics: topics, rules: rules, byKind: make(map[InputKind]*Verb)}
	for i := range verbs {
		v.byKind[verbs[i].InputKind()] = &verbs[i]
	}
	return v
}

// updateVocabulary makes a new vocabulary only if what it is made from has changed, since each session must then be sent it.
func (z *Zone) updateVocabulary() {
	if z.game.VocabularyFor == nil {
		return
	}
	program := z.Layout.Realm.Program
	var usedItems []string
	for _, skill := range z.Catalog.Rules.Skills.All {
		usedItems = append(usedItems, z.Catalog.CountedNames(skill.Uses)...)
	}
	if old := z.vocabulary; old == nil || old.rules != z.Catalog.Rules || old.script != program || !slices.Equal(old.usedItems, usedItems) {
		z.vocabulary = z.game.VocabularyFor(z.Catalog, program)
		z.vocabulary.usedItems = usedItems
		z.vocabulary.script = program
	}
}

// InputKind returns the Kind of the Input that runs the verb.
func (v *Verb) InputKind() InputKind { return cmp.Or(v.Kind, InputKind(v.Name)) }

// Vocabulary returns the zone's own words, or nil if it has only those of its game.
func (z *Zone) Vocabulary() *Vocabulary { return z.vocabulary }

// Verbs returns the table of verbs that work in the zone.
func (z *Zone) Verbs() []Verb {
	if z.vocabulary != nil {
		return z.vocabulary.Verbs
	}
	return z.game.Verbs
}

// Verb returns the verb that an input runs, or nil.
func (z *Zone) Verb(kind InputKind) *Verb {
	if z.vocabulary != nil {
		return z.vocabulary.byKind[kind]
	}
	return z.game.Verb(string(kind))
}
