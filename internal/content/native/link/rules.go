package link

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/stock"
	"catacomb/internal/content/wording"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/script"
)

// Settings holds all that a realm has besides its areas.
type Settings struct {
	// RealmFile includes the rules of the folder rules.
	*format.RealmFile
	File decode.Position
	// LanguageFile is the realm's file for its language, or nil.
	LanguageFile *format.Language
	// Compiled takes the place of the rules in RealmFile, unless it is nil.
	Compiled *ruleset.Ruleset
}

func (l linker) compileRules(settings Settings) *ruleset.Ruleset {
	var stockRefs []format.Ref
	compiled := rules.Compile(rules.Input{
		Base: settings.Base, Language: settings.LanguageCode, Rules: &settings.Rules, LanguageFile: settings.LanguageFile,
		At: l.at,
		Item: func(ref format.Ref) string {
			if IsStockItem(ref.ID) {
				stockRefs = append(stockRefs, ref)
				return ref.ID
			}
			return l.id(itemKind, l.area, ref)
		},
		Room: func(ref format.Ref) string { return l.id(roomKind, l.area, ref) },
		Script: func(source format.Script, place format.ScriptPosition, line int) *script.Program {
			return l.script(source, place, content.ScriptedSkill, l.at(line))
		},
	})
	for _, ref := range stockRefs {
		if !slices.ContainsFunc(compiled.Callings.All, func(c *ruleset.Calling) bool { return slices.Contains(c.Gear, ref.ID) }) {
			l.at(ref.Line).Fail("there is no item "+worldfile.Quote(ref.ID), "name an item of one of the area files, as area/id")
		}
	}
	l.noteRules(compiled)
	return compiled
}

// noteRules records the items that the rules give, the rooms that they move heroes to, and the flags that they set.
func (l linker) noteRules(r *ruleset.Ruleset) {
	lists := slices.Clone(r.Heroes.Triggers[:])
	for _, v := range r.Values.All {
		lists = append(lists, v.WhenEmpty, v.WhenFull)
	}
	for _, e := range r.Effects.All {
		lists = append(lists, e.Triggers[:]...)
	}
	for _, a := range r.Actions.All {
		lists = append(lists, a.Outcomes, a.OnItem)
	}
	for _, s := range r.Skills.All {
		lists = append(lists, s.Outcomes, s.Fails)
	}
	for _, c := range r.Callings.All {
		lists = append(lists, c.Triggers[:]...)
		for _, id := range c.Gear {
			l.bringIn(itemKind, id)
		}
	}
	l.noteOutcomes(slices.Concat(lists...))
}

func (l linker) noteOutcomes(outcomes []ruleset.Outcome) {
	for _, o := range outcomes {
		switch o.Kind {
		case ruleset.Give:
			l.bringIn(itemKind, o.Word)
		case ruleset.Move:
			l.bringIn(roomKind, o.Word)
		case ruleset.SetFlag:
			l.flagsSet = append(l.flagsSet, o.Word)
		}
		l.noteOutcomes(o.Then)
		l.noteOutcomes(o.Otherwise)
	}
}

// bringIn takes an id that has been resolved. A stock item is in no area, and needs no record.
func (l linker) bringIn(k kind, id string) {
	if area, key, isInArea := strings.Cut(id, "/"); isInArea {
		number := l.areasByID[area].ids[k][key]
		l.defined[k][number].used = true
		l.broughtIn[k] = append(l.broughtIn[k], number)
	}
}

// checkLevel warns of a level that no hero can reach.
func (l linker) checkLevel(level int, key string, at decode.Position) {
	cause := fmt.Sprintf("%s needs level %d", worldfile.Quote(key), level)
	switch most := l.Rules.MaxLevel(); {
	case level <= most:
	case l.Rules.Advancement == nil:
		at.Warn(cause+", and the rules have no levels", "remove level")
	default:
		at.Warn(fmt.Sprintf("%s, and the highest is %d", cause, most), "lower it")
	}
}

// IsStockItem reports whether an id names an item that comes with the server. A realm has those that its callings start with.
func IsStockItem(id string) bool { return stock.Catalog.Items[id] != nil }

func underscored(id string) string { return strings.ReplaceAll(id, "-", "_") }

// choose returns the known word that a Choice names. For an unknown word it reports an error, suggests one of the usual
// words, and returns "".
func (l linker) choose(c format.Choice, what string, isKnown func(string) bool, usual func(*ruleset.Ruleset) []string) string {
	if c.Word == "" {
		return ""
	}
	// The words are also tried joined, so that "wind-up" means "windup".
	for _, word := range []string{c.Word, underscored(c.Word), strings.ReplaceAll(worldfile.Words(c.Word), " ", "")} {
		if isKnown(word) {
			return word
		}
	}
	l.at(c.Line).Fail("there is no "+what+" "+worldfile.Quote(c.Word), l.suggest(c.Word, usual(l.Rules)))
	return ""
}

func (l linker) suggest(word string, known []string) string {
	if len(known) == 0 {
		return "remove it, or add it to the realm's rules"
	}
	return l.report.SuggestOneOf(word, known)
}

func (l linker) grammar(written format.Grammar) content.Grammar {
	isGender := func(word string) bool { return slices.Contains(wording.Genders, wording.Gender(word)) }
	gender := l.choose(written.Gender, "gender", isGender, rules.Genders)
	return content.Grammar{Gender: wording.Gender(gender), Plural: written.Plural}
}

// amounts returns the entries of a table whose keys are known, and reports the others.
func (l linker) amounts(
	written format.Table[format.Amount], what string, isKnown func(string) bool, usual func(*ruleset.Ruleset) []string,
) map[string]int {
	if len(written) == 0 {
		return nil
	}
	named := make(map[string]int)
	for _, entry := range written {
		if key := l.choose(format.Choice{Word: entry.Key, Line: entry.Line}, what, isKnown, usual); key != "" {
			named[key] = int(entry.Value)
		}
	}
	return named
}

func (l linker) traits(written format.Table[format.Amount]) map[string]int {
	isTrait := func(word string) bool {
		_, isBonus := l.Rules.BonusTotal(word)
		return isBonus || l.Rules.Effects.Get(word) != nil
	}
	return l.amounts(written, "trait", isTrait, rules.Traits)
}

func (l linker) values(written format.Table[format.Amount], what string, known func(*ruleset.Ruleset) []string) map[string]int {
	return l.amounts(written, what, func(word string) bool { return slices.Contains(known(l.Rules), word) }, known)
}

// summons reports whether one of a monster's moves calls another monster.
func (r *Realm) summons(monster *content.MonsterKind) bool {
	return slices.ContainsFunc(monster.Moves, func(move string) bool {
		return ruleset.Includes(r.Rules.Skills.Get(move).Outcomes, ruleset.Summon)
	})
}
