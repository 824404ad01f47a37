package native

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/wording"
)

const (
	start = "start = \"a/hall\"\n"
	// bare is two lines, so that what follows it starts on line 3.
	bare = start + "rules = \"none\"\n"
)

func TestTheSampleHasEveryKeyOfTheRules(t *testing.T) {
	unset := make(map[string]bool)
	for _, record := range ruleRecords() {
		for _, key := range format.Shapes[record].Keys {
			unset[keyName(record, key)] = true
		}
	}
	var visit func(v reflect.Value)
	visit = func(v reflect.Value) {
		v = reflect.Indirect(v)
		if shape := format.Shapes[v.Type()]; shape != nil {
			for _, f := range shape.Fields {
				if field := v.FieldByIndex(f.Index); !field.IsZero() {
					delete(unset, keyName(v.Type(), f.Key))
					visit(field)
				}
			}
		}
		for i := 0; v.Kind() == reflect.Slice && i < v.Len(); i++ {
			if format.IsTable(v) {
				visit(v.Index(i).FieldByName("Value"))
			} else {
				visit(v.Index(i))
			}
		}
	}
	source := SourceOf(everyKey(t).clean(t))
	visit(reflect.ValueOf(source.Realm.Rules))
	visit(reflect.ValueOf(source.Languages["en"]))
	equal(t, "keys that are not set", unset, map[string]bool{})
}

// keyName names a key by the struct that declares it, so that a key which several records share is counted once.
func keyName(record reflect.Type, key string) string {
	index := format.Shapes[record].ByKey[key].Index
	if len(index) > 1 {
		record = record.Field(index[0]).Type
	}
	return record.Name() + "." + key
}

// ruleRecords returns every record that can be written in a file of rules.
func ruleRecords() (records []reflect.Type) {
	seen := make(map[reflect.Type]bool)
	var visit func(t reflect.Type)
	visit = func(t reflect.Type) {
		switch {
		case seen[t]:
		case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice:
			visit(t.Elem())
		case t.Kind() == reflect.Struct:
			seen[t] = true
			if format.Shapes[t] != nil {
				records = append(records, t)
			}
			for field := range t.Fields() {
				visit(field.Type)
			}
		}
	}
	visit(reflect.TypeFor[format.Rules]())
	return records
}

func TestRulesReachTheRealm(t *testing.T) {
	layout := everyKey(t).clean(t)
	catalog := layout.Realm.Catalog
	r := catalog.Rules
	equal(t, "callings", r.Callings.IDs(), []string{"warden", "lamplighter", "diver"})
	equal(t, "gear", r.Callings.Get("diver").Gear, []string{"port/brand", "bread"})
	equal(t, "slots", []int{r.Slots["implant"], r.Slots["neck"], r.Slots["finger"]}, []int{1, 0, 2})
	equal(t, "money", r.Words.Money(2), "2 crowns")
	equal(t, "language file", r.Words.Command("seaward"), "north")
	equal(t, "translation", r.Skills.Get("heavy").Habit, "swings hard")
	equal(t, "room's values", layout.Room("port/shed").Values, map[string]int{"gravity": 1})
	equal(t, "monster's value", catalog.Monsters["cave/bat"].Stats().Stored(r.Values.Get("oxygen")), 7)
	equal(t, "monster's trait", catalog.Monsters["cave/bat"].Stats().AmountOf("thorns"), 1)
	equal(t, "gender", catalog.Monsters["port/clerk"].Grammar, content.Grammar{Gender: wording.She})
	equal(t, "plural", catalog.Items["port/pearl"].Plural, true)
	equal(t, "realm's script", layout.Realm.Program.Functions[0].Name, "do_hum")
}

func TestRulesAndLanguagesArePartOfTheDigest(t *testing.T) {
	before := everyKey(t).clean(t).Digest
	for _, name := range []string{"rules/diving.toml", "languages/en.toml"} {
		changed := everyKey(t)
		changed[name] += "\n"
		if changed.clean(t).Digest == before {
			t.Errorf("a change to %s leaves the digest as it was", name)
		}
	}
}

func TestLaterRulesAreLaidOverEarlierOnes(t *testing.T) {
	r := files{
		"a.toml":       hall,
		"rules/a.toml": "heroes.pack = 5\n[value.luck]\nname = \"fortune\"\nevery = 4",
		"rules/b.toml": "heroes.pack = 6\n[value.luck]\nevery = 5",
		"realm.toml":   bare + "heroes.pack = 7",
	}.clean(t).Realm.Catalog.Rules
	luck := r.Values.Get("luck")
	equal(t, "rules", []any{r.Heroes.PackSize, luck.Name, luck.RegainSeconds}, []any{7, "fortune", 5})
}

func TestMistakesInRules(t *testing.T) {
	for source, want := range map[string]string{
		"[value.air]\n\nmax = \"10 +\"":                          `3: value "air": max: ...write a formula like`,
		"[value.air]\nmax = \"lewel\"":                           `2: value "air": max: there is no value "lewel"...did you mean "level"?`,
		"[value.x]\nformula = \"y\"\n[value.y]\nformula = \"x\"": `4: ...there is a cycle: x needs y needs x...make one of them a stored`,
		"[value.level]":                                          `1: value "level": formulas already have a meaning...choose another id`,
		"[value.air]\nshow = \"gauge\"":                          `2: ...a gauge needs a max...add max = 100`,
		"[value.air]\nmax = 1.5":                                 `2: "max" must be a whole number or a formula`,
		"[value.air]\nlabel = \"{if air}x\"":                     `2: value "air": label: it has {if ...} with no {end}`,
		"[effect.odd]\nchanges.breth = 1":                        `2: ...there is no value "breth"...did you mean "breath"?`,
		"[effect.odd]\nshown = \"{m}\"":                          `2: ...it has the placeholder {m}`,
		"[skill.look]":                                           `1: ..."look" is a direction or a basic command`,
		"[skill.zap]\nwhen = \"fihgt\"":                          `2: ...did you mean "fight"?`,
		"[skill.zap]\noutcomes = [\n{ effect = \"poizon\" }]":    `3: ...there is no effect "poizon"...did you mean "poison"?`,
		"[skill.zap]\noutcomes = [{ damage = 1, flag = \"x\" }]": `2: ...both damage and flag...split it`,
		"[skill.zap]\noutcomes = [{ give = \"a/gem\" }]":         `2: there is no item "a/gem"`,
		"[skill.zap]\noutcomes = [{ give = \"rum\" }]":           `2: there is no item "rum"...as area/id`,
		"[skill.zap]\noutcomes = [{ deed = \"zap\" }]":           `2: ...no wording for the deed "zap"...add wording.deed_zap`,
		"[skill.zap]\nscript = '''\nx = 1\ny = nobody\n'''":      `4: line 2 of the script`,
		"[calling.cook]\nskills.bsah = 1":                        `2: ...there is no skill "bsah"`,
		"[calling.cook]\nvalues.coins = 5":                       `2: ...a calling cannot start with coins...coins in [heroes]`,
		"[contractions]\n'says:-i' = \"x\"":                      `2: ...is not two words that join into one`,
		"[contractions]\nin-the = \"x y\"":                       `2: ...is not two words that join into one`,
		"[advancement]\nnext = \"5 - level\"":                    `2: ...next gives 0 at level 5`,
		"[value.wet]\nof = 'room'\nregain = -1":                  `3: ...does not change by itself...amount = "day"`,
		"value.wet.of = 'room'\nskill.dry.costs.wet = 1":         `2: ...belongs to rooms...with an outcome`,
		"[clock]\ndawn = 22":                                     `1: ...dawn is not before dusk`,
		"without = [\"figths\"]":                                 `1: without cannot leave out "figths"`,
		"\nhelp.x = \"{show lukc}\"":                             `2: help: ...there is no value "lukc"`,
		"\nwording.and = \"{x}\"":                                `2: the phrase "and" is faulty...see mud wording and`,
		"\ntexts.skill_heavy_plan = \"{if nobody}x{end}\"":       `2: skill "heavy": plan: ...there is no value "nobody"`,
	} {
		files{"a.toml": hall, "rules/a.toml": "# Nothing.", "rules/b.toml": source}.reports(t, false, filepath.Join("rules", "b.toml")+":"+want)
	}
	files{"a.toml": hall, "realm.toml": start + `rules = "nome"`}.reports(t, false, `realm.toml:2: ...did you mean "none"?`)
	files{"a.toml": hall, "realm.toml": start + "rules = 'none'\nheroes.coins = 5"}.reports(t, false, `realm.toml:3: ...have no money`)
	files{"a.toml": hall, "realm.toml": start + `language = "fr"`}.reports(t, false, `realm.toml:2: there is no language "fr"...mud new language`)
	files{"a.toml": hall, "realm.toml": start + "script = '''\n\nx = nobody'''"}.reports(t, false, "realm.toml:4: line 2 of the script")
	files{"a.toml": hall, "rules/a.toml": hall}.reports(t, true, `a.toml:1: unknown key "room"...move it to an area's file`)
}

func TestAreasAreCheckedAgainstTheRules(t *testing.T) {
	const thing = "items = \"x\"\n[item.x]\nname = \"x\"\n"
	const monster = "monsters = \"x\"\n[monster.x]\nname = \"x\"\n"
	for source, want := range map[string]string{
		`description = "{if nihgt}Dark.{end}"`: `a.toml:3: description: ...did you mean "night"?`,
		"values.luck = 1":                      `a.toml:3: there is no value of rooms "luck"`,
		thing + `slot = "body"`:                `a.toml:6: there is no slot "body"...add it to the realm's rules`,
		thing + `gender = "hse"`:               `a.toml:6: there is no gender "hse"`,
		monster + `moves = "heavy"`:            `a.toml:6: there is no move "heavy"`,
		monster + "values.lukc = 1":            `a.toml:6: there is no stored value "lukc"...did you mean "luck"?`,
		monster + "traits.thorns = 1":          `a.toml:6: there is no trait "thorns"`,
	} {
		files{"a.toml": hall + source, "realm.toml": bare + "[value.luck]"}.reports(t, false, want)
	}
}

func TestWarningsSuitTheRules(t *testing.T) {
	const people = hall + `monsters = ["clerk", "cat"]
[monster.cat]
name = "a cat"
[monster.clerk]
name = "a clerk"
sells = "map"
buys = true
pays = 200
[item.map]
name = "a map"
`
	files{"a.toml": people, "realm.toml": bare}.clean(t)
	files{"a.toml": people}.reports(t, true, "endless coins", "has no price")
	files{"a.toml": people + "level = 2", "realm.toml": bare}.reports(t, true, "needs level 2, and the rules have no levels")
	const quest = "[quest.q]\ngiver = \"clerk\"\nstage = [{ slay = \"cat\" }]"
	files{"a.toml": people + quest, "realm.toml": bare}.reports(t, true, "the rules have no fights")
	const errand = "[quest.q]\ngiver = \"clerk\"\nstage = [{ fetch = \"map\", count = 3 }]"
	files{"a.toml": people + errand, "realm.toml": bare + "heroes.pack = 2"}.reports(t, true, "a hero's pack takes 2")
}

func TestRulesAndTheRealmsScriptCanFinishAQuest(t *testing.T) {
	const area = hall + `monsters = "clerk"
[room.vault]
name = "Vault"
exits.up = "hall"
[monster.clerk]
name = "a clerk"
[item.gem]
name = "a gem"
[quest.q]
giver = "clerk"
stage = [{ fetch = "gem" }, { flag = "dug" }, { visit = "vault" }]
`
	for _, means := range []string{
		"[skill.mine]\nfor = \"everyone\"\noutcomes = [{ give = \"a/gem\", then = [{ flag = \"dug\" }, { move = \"a/vault\" }] }]",
		"script = '''\ndef do_mine(hero, words):\n\thero.give('a/gem')\n\thero.set_flag('dug', 1)\n\thero.move('a/vault')\n'''",
	} {
		files{"a.toml": area, "realm.toml": bare + means}.clean(t)
	}
	files{"a.toml": area, "realm.toml": bare + "[skill.mine]\nuses = \"a/gem\""}.reports(t, true, "vault", "never placed", "cannot be finished")
}

func TestALanguageFileIsToldWhatItLacks(t *testing.T) {
	world, err := files{"a.toml": hall, "realm.toml": start + `language = "fr"`, "languages/fr.toml": `wording.and = "et"`}.load()
	if err != nil {
		t.Fatal(err)
	}
	listed := make(map[string]bool)
	for _, warning := range world.Warnings {
		for key := range strings.SplitSeq(strings.TrimPrefix(warning.Cause, "the language fr lacks "), ", ") {
			listed[key] = true
		}
	}
	equal(t, "or, and, a text", []bool{listed["or"], listed["and"], listed["skill_heavy_plan"]}, []bool{true, false, true})
	equal(t, "keys", len(listed), len(wording.BuiltIn(wording.English).Phrases)+len(rules.Texts())-1)
}

func TestEveryBuiltInLanguageHasTheTextsOfTheRules(t *testing.T) {
	for _, code := range wording.Languages() {
		files{"a.toml": hall, "realm.toml": start + "language = \"" + code + "\""}.clean(t)
		if code != wording.English {
			equal(t, code, slices.Sorted(maps.Keys(wording.BuiltIn(code).Texts)), slices.Sorted(maps.Keys(rules.Texts())))
		}
	}
}

func TestTheSchemasHaveEveryKeyOfTheRules(t *testing.T) {
	type table struct {
		Properties  map[string]any
		AnyOf       []table
		Definitions map[string]table `json:"$defs"`
	}
	for _, data := range [][]byte{format.Schema[format.RealmFile](usualWords), format.Schema[format.Rules](usualWords)} {
		var root table
		if err := json.Unmarshal(data, &root); err != nil {
			t.Fatal(err)
		}
		for _, record := range ruleRecords() {
			found, isDefined := root.Definitions[record.Name()]
			if !isDefined {
				found = root
			} else if found.AnyOf != nil {
				found = found.AnyOf[1]
			}
			for _, key := range format.Shapes[record].Keys {
				if found.Properties[key] == nil {
					t.Errorf("%s of %s is missing", key, record.Name())
				}
			}
		}
	}
}

func TestAFormulaThatAsksAboutNothingIsNamed(t *testing.T) {
	files{
		"a.toml":       hall + "items = \"lamp\"\ndescription = '{if has(\"a/lamp\")}Lit.{elif wears(\"a/lmap\")}Dim.{end}'\n[item.lamp]\nname = \"x\"",
		"rules/a.toml": "[skill.boast]\nneeds = 'finished(\"b/quest\")'",
	}.reports(t, true, `a.toml:4: wears asks about the item "a/lmap"...did you mean "a/lamp"?`, `a.toml:2: finished asks about the quest "b/quest"`)
}

func TestLabelsWithinLabelsCannotMakeAHugeText(t *testing.T) {
	source := "value.a.label = '" + strings.Repeat("long ", 200) + "'\nvalue.b.label = '" + strings.Repeat("{show a}", 20) + "'"
	files{"a.toml": hall, "realm.toml": start + source}.reports(t, false, `realm.toml:3: value "b": label: ...over 400 operations`)
}

func TestNoCommandIsGivenAWordForTalk(t *testing.T) {
	realm := files{"a.toml": hall, "realm.toml": bare + `commands = { rest = "chat nap", chat = "gossip" }`}
	realm.reports(t, true, `"chat" is a command of the server, so it is not a word for "rest"`)
	world, _ := realm.load()
	equal(t, "the word for rest", world.Layout.Realm.Catalog.Rules.Words.CommandWord("rest"), "nap")
}
