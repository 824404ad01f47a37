package edit

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/link"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/stock"
	"catacomb/internal/content/wording"
	"catacomb/internal/content/worldfile"
)

// linesApart numbers part n from line n*linesApart, so that a problem's line identifies its part.
const linesApart = decode.LinesApart

// LinkRules compiles the rules of a draft, given all of its parts that are rules. It returns a draft that has those rules and
// nothing else, which is safe to play whatever problems are returned.
func LinkRules(parts []Part, body func(native.Key) string) (*content.Realm, []Problem) {
	linked, source, problems := linkParts(parts, body, nil)
	catalog, err := stock.ForRealm(linked.Rules, make(map[string]*content.MonsterKind), make(map[string]*content.Item))
	if err != nil {
		problems = append(problems, Problem{Key: native.TheRealm, Cause: err.Error(), Fix: "give the callings other gear"})
	}
	return &content.Realm{Catalog: catalog, Script: string(source.Realm.Script), Program: linked.Program}, problems
}

// SettingsOf returns the keys of the realm's own definition that LinkRules reads. If they are equal, so is its result.
func SettingsOf(realmBody string) string {
	d := readDefinition(decode.Position{Report: new(decode.Report)}, Part{native.TheRealm, realmBody})
	realm := As[format.RealmFile](d)
	*realm = format.RealmFile{Base: realm.Base, LanguageCode: realm.LanguageCode, Script: realm.Script, Rules: realm.Rules}
	return d.keysAsTOML()
}

// LinkPatch links some parts of a draft as if they were a whole realm. A stub takes the place of each other definition
// that they name, so the parts get the same checks as files do, and the size of the draft does not matter.
// The function body must return the body of any definition, as it is once these parts have been applied.
// Parts that are rules are skipped, since LinkRules has compiled them.
//
// A quest that has an error is left out of the patch, and its error becomes a warning. The patch is safe to apply
// whatever problems are returned.
func LinkPatch(parts []Part, body func(native.Key) string, rules *ruleset.Ruleset) (*content.Patch, []Problem) {
	parts = slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return p.Kind.IsRule() })
	linked, source, problems := linkParts(parts, body, rules)
	// This call fills in the defaults of the monsters and items. Link has already reported any error that it could find.
	_, _ = stock.ForRealm(rules, linked.Monsters, linked.Items)
	unfinished := dropUnfinishedQuests(linked, problems, parts)
	return patchOf(linked, &source.Realm, parts), append(problems, unfinished...)
}

// linkParts links some parts together with the realm's own keys. If rules is nil, it compiles the rules among the parts.
func linkParts(parts []Part, body func(native.Key) string, rules *ruleset.Ruleset) (*link.Realm, *native.Source, []Problem) {
	report := new(decode.Report)
	present := slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return p.Body == "" || p.Kind == native.RealmKind })
	present = append(present, Part{native.TheRealm, body(native.TheRealm)})
	source := sourceWithStubs(present, body, report)

	file := decode.Position{Report: report}
	ids := link.NewIndex(report)
	for _, id := range sortedKeys(source.Areas) {
		ids.Add(&link.Area{AreaFile: *source.Areas[id], ID: id, File: file, IsComplete: true})
	}
	language := source.Languages[cmp.Or(source.Realm.LanguageCode.Word, wording.English)]
	linked := link.Link(ids, link.Settings{RealmFile: &source.Realm, File: file, LanguageFile: language, Compiled: rules})
	return linked, source, problemsOf(report, present)
}

// sourceWithStubs decodes the parts, and adds a stub for each other definition that they name.
func sourceWithStubs(parts []Part, body func(native.Key) string, report *decode.Report) *native.Source {
	source := newSource()
	known := make(map[native.Key]bool, len(parts))
	isMissing := func(key native.Key) bool { return body(key) == "" }
	var needed []native.Key
	for i, part := range parts {
		line := (i + 1) * linesApart
		d := readDefinition(decode.Position{Report: report, Line: line}, part)
		addTo(source, d, line+1)
		known[part.Key] = true
		needed = append(needed, d.Refs()...)
		needed = append(needed, slices.DeleteFunc(d.mentions(), isMissing)...)
	}
	for _, key := range needed {
		if !known[key] && key.Kind != native.AreaKind {
			addTo(source, stubOf(Part{key, body(key)}), 0)
		}
		known[key] = true
	}
	return source
}

// problemsOf gives each problem of a report to the part that has its line. A warning that is in no part is dropped.
func problemsOf(report *decode.Report, parts []Part) (problems []Problem) {
	note := func(line int, cause, fix string, isWarning bool) {
		p := Problem{Key: native.TheRealm, Line: line % linesApart, Cause: cause, Fix: fix, IsWarning: isWarning}
		isInPart := line >= linesApart
		if isInPart {
			p.Key = parts[line/linesApart-1].Key
			// The compiler of rules starts a cause with the rule's id, which the problem's key already has.
			p.Cause = strings.TrimPrefix(cause, string(p.Kind)+" "+worldfile.Quote(p.Name)+": ")
		}
		if isInPart || !isWarning {
			problems = append(problems, p)
		}
	}
	for _, p := range report.Errors.Sorted() {
		note(p.Line, p.Cause, p.Fix, false)
	}
	for _, p := range report.Warnings.Sorted() {
		// An edit must not save a key that does nothing.
		cause, isIgnored := strings.CutSuffix(p.Cause, " is ignored")
		note(p.Line, cause, p.Fix, !isIgnored)
	}
	return problems
}

// stubOf returns a definition with only the keys that the linker reads when another definition names it.
func stubOf(part Part) *Definition {
	full := readDefinition(decode.Position{Report: new(decode.Report)}, part)
	d := NewDefinition(part.Key)
	switch part.Kind {
	case native.RoomKind:
		As[format.Room](d).Deadly = As[format.Room](full).Deadly
	case native.ItemKind:
		item := As[format.Item](full)
		*As[format.Item](d) = format.Item{Price: item.Price, Fixed: item.Fixed, Holds: item.Holds}
	}
	return d
}

// dropUnfinishedQuests removes the quests that cannot be played yet. It turns their errors into warnings, and returns
// a further warning for each quest that lacks a giver or a stage.
func dropUnfinishedQuests(linked *link.Realm, problems []Problem, parts []Part) (more []Problem) {
	unfinished := make(map[string]bool)
	for i := range problems {
		if p := &problems[i]; p.Kind == native.QuestKind && !p.IsWarning {
			p.IsWarning = true
			p.IsSetAside = true
			unfinished[p.ID()] = true
		}
	}
	linked.Quests = slices.DeleteFunc(linked.Quests, func(q *content.Quest) bool {
		key := native.ParseKey(string(native.QuestKind) + " " + q.ID)
		switch {
		case unfinished[q.ID] || !slices.ContainsFunc(parts, func(p Part) bool { return p.Key == key }):
		case q.Giver == "":
			fix := "type set " + key.Name + " giver MONSTER"
			more = append(more, Problem{Key: key, Cause: "the quest has no giver yet", Fix: fix, IsWarning: true})
		case len(q.Stages) == 0:
			fix := "type add " + key.Name + " stage slay MONSTER, or fetch ITEM, or visit ROOM"
			more = append(more, Problem{Key: key, Cause: "the quest has no stage yet", Fix: fix, IsWarning: true})
		default:
			return false
		}
		return true
	})
	return more
}

// patchOf returns a patch with an entry for each part. The entry is nil if the part's definition has been removed.
func patchOf(linked *link.Realm, realm *format.RealmFile, parts []Part) *content.Patch {
	p := &content.Patch{
		Title:    cmp.Or(string(realm.Title), "Untitled"),
		Welcome:  string(realm.Welcome),
		Credits:  string(realm.Credits),
		Licence:  string(realm.Licence),
		Start:    content.RoomID(realm.Start.ID),
		Kit:      linked.Kit,
		Topics:   linked.Topics,
		Answers:  linked.Answers,
		Areas:    make(map[string]*content.Area),
		Rooms:    make(map[content.RoomID]*content.Room),
		Monsters: make(map[string]*content.MonsterKind),
		Items:    make(map[string]*content.Item),
		Shops:    make(map[string]*content.Shop),
		Quests:   make(map[string]*content.Quest),
		Triggers: make(map[string]*content.Trigger),
	}
	for _, part := range parts {
		switch id := part.ID(); part.Kind {
		case native.AreaKind:
			p.Areas[id] = nil
		case native.RoomKind:
			p.Rooms[content.RoomID(id)] = nil
		case native.MonsterKind:
			p.Monsters[id] = linked.Monsters[id]
		case native.ItemKind:
			p.Items[id] = linked.Items[id]
		case native.ShopKind:
			p.Shops[id] = nil
		case native.QuestKind:
			p.Quests[id] = nil
		case native.TriggerKind:
			p.Triggers[id] = linked.Triggers[id]
		}
	}
	for _, c := range p.Monsters {
		if c != nil {
			c.Shops = slices.DeleteFunc(c.Shops, func(s *content.Shop) bool { return s.ID != "" })
		}
	}
	for i := range linked.Rooms {
		setIfChanged(p.Rooms, linked.Rooms[i].ID, new(linked.Rooms[i]))
	}
	for _, a := range linked.Areas {
		setIfChanged(p.Areas, a.ID, a)
	}
	for _, s := range linked.Shops {
		setIfChanged(p.Shops, s.ID, s)
	}
	for _, q := range linked.Quests {
		p.Quests[q.ID] = q
		p.QuestIDs = append(p.QuestIDs, q.ID)
	}
	return p
}

// setIfChanged stores a linked value only if its id is among the changes, which keeps the stubs out of the patch.
func setIfChanged[ID comparable, T any](changes map[ID]*T, id ID, linked *T) {
	if _, isChanged := changes[id]; isChanged {
		changes[id] = linked
	}
}
