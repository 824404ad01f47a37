package edit

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/link"
	"catacomb/internal/content/stock"
)

// linesApart is more than any body has, so that a line's number says which part it is in.
const linesApart = 1 << 24

// LinkPatch links some parts of a draft as a realm by themselves, in which a stand-in takes the place of
// each other definition that they name. So it has the same checks as a whole realm's files,
// and takes no time for the rest. Body gives any definition's, with these parts in force.
//
// A quest with a problem is left out, and its problem is a warning. The patch is safe to apply despite any other.
func LinkPatch(parts []Part, body func(native.Key) string) (*content.Patch, []Problem) {
	r := new(decode.Report)
	source := &native.Source{Areas: make(map[string]*format.AreaFile)}
	present := slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return p.Body == "" || p.Kind == native.RealmKind })
	present = append(present, Part{native.TheRealm, body(native.TheRealm)})
	known := make(map[native.Key]bool, len(present))
	var needed []native.Key
	for i, part := range present {
		d := readDefinition(decode.Position{Report: r, Line: (i + 1) * linesApart}, part)
		addTo(source, d, (i+1)*linesApart+1)
		known[part.Key], needed = true, append(needed, d.Refs()...)
		needed = append(needed, slices.DeleteFunc(d.mentions(), func(key native.Key) bool { return body(key) == "" })...)
	}
	for _, key := range needed {
		if !known[key] && key.Kind != native.AreaKind {
			addTo(source, stubOf(Part{key, body(key)}), 0)
		}
		known[key] = true
	}
	ids := link.NewIndex(r)
	for _, id := range sortedKeys(source.Areas) {
		ids.Add(&link.Area{AreaFile: *source.Areas[id], ID: id, File: decode.Position{Report: r}, IsComplete: true})
	}
	d := link.Link(ids, &source.Realm, decode.Position{Report: r})
	_, _ = stock.ForRealm(d.Monsters, d.Items) // which fills them in, and finds nothing that link has not

	var problems []Problem
	note := func(line int, cause, fix string, isWarning bool) {
		p := Problem{Key: native.TheRealm, Line: line % linesApart, Cause: cause, Fix: fix, IsWarning: isWarning}
		if line >= linesApart {
			p.Key = present[line/linesApart-1].Key
		}
		if line >= linesApart || !isWarning {
			problems = append(problems, p)
		}
	}
	for _, p := range r.Errors.Sorted() {
		note(p.Line, p.Cause, p.Fix, false)
	}
	for _, p := range r.Warnings.Sorted() {
		note(p.Line, p.Cause, p.Fix, true)
	}
	problems = append(problems, dropUnfinishedQuests(d, problems, parts)...)
	return patchOf(d, &source.Realm, parts), problems
}

// stubOf has only what linking asks of a definition that is named.
func stubOf(part Part) *Definition {
	real := readDefinition(decode.Position{Report: new(decode.Report)}, part)
	d := NewDefinition(part.Key)
	switch part.Kind {
	case native.RoomKind:
		As[format.Room](d).Deadly = As[format.Room](real).Deadly
	case native.ItemKind:
		item := As[format.Item](real)
		*As[format.Item](d) = format.Item{Price: item.Price, Fixed: item.Fixed, Holds: item.Holds}
	}
	return d
}

// dropUnfinishedQuests drops the quests that cannot be played yet. It makes their errors warnings, and returns any more.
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
			more = append(more, Problem{Key: key, Cause: "the quest has no giver yet", Fix: "type set " + key.Name + " giver MONSTER", IsWarning: true})
		case len(q.Stages) == 0:
			more = append(more, Problem{Key: key, Cause: "the quest has no stage yet", Fix: "type add " + key.Name + " stage slay MONSTER, or fetch ITEM, or visit ROOM", IsWarning: true})
		default:
			return false
		}
		return true
	})
	return more
}

func patchOf(linked *link.Realm, realm *format.RealmFile, parts []Part) *content.Patch {
	p := &content.Patch{
		Title: cmp.Or(string(realm.Title), "Untitled"), Welcome: string(realm.Welcome), Credits: string(realm.Credits), Licence: string(realm.Licence),
		Start: content.RoomID(realm.Start.ID), Kit: linked.Kit,
		Areas: make(map[string]*content.Area), Rooms: make(map[content.RoomID]*content.Room), Monsters: make(map[string]*content.MonsterKind),
		Items: make(map[string]*content.Item), Shops: make(map[string]*content.Shop), Quests: make(map[string]*content.Quest),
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

// setIfChanged leaves out a stand-in.
func setIfChanged[ID comparable, T any](changes map[ID]*T, id ID, linked *T) {
	if _, isChanged := changes[id]; isChanged {
		changes[id] = linked
	}
}
