package native

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/stock"
)

// linesApart is more than any body has, so that a line's number says which part it is in.
const linesApart = 1 << 24

// LinkPatch links some parts of a draft as a realm by themselves, in which a stand-in takes the place of
// each other definition that they name. So it has the same checks as a whole realm's files,
// and takes no time for the rest. Body gives any definition's, with these parts in force.
//
// A quest with a problem is left out, and its problem is a warning. The patch is safe to apply despite any other.
func LinkPatch(parts []Part, body func(Key) string) (*content.Patch, []Problem) {
	r := new(Report)
	source := &Source{Areas: make(map[string]*AreaFile)}
	present := slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return p.Body == "" || p.Kind == RealmKind })
	present = append(present, Part{TheRealm, body(TheRealm)})
	known := make(map[Key]bool, len(present))
	var needed []Key
	for i, part := range present {
		d := readDefinition(Position{Report: r, Line: (i + 1) * linesApart}, part)
		source.add(d, (i+1)*linesApart+1)
		known[part.Key], needed = true, append(needed, d.Refs()...)
		needed = append(needed, slices.DeleteFunc(d.mentions(), func(key Key) bool { return body(key) == "" })...)
	}
	for _, key := range needed {
		if !known[key] && key.Kind != AreaKind {
			source.add(stubOf(Part{key, body(key)}), 0)
		}
		known[key] = true
	}
	ids := NewIndex(r)
	for _, id := range sortedKeys(source.Areas) {
		ids.Add(&Area{AreaFile: *source.Areas[id], Id: id, File: Position{Report: r}, IsComplete: true})
	}
	d := Link(ids, &source.Realm, Position{Report: r})
	_, _ = stock.ForRealm(d.Monsters, d.Items) // which fills them in, and finds nothing that link has not

	var problems []Problem
	note := func(line int, cause, fix string, isWarning bool) {
		p := Problem{Key: TheRealm, Line: line % linesApart, Cause: cause, Fix: fix, IsWarning: isWarning}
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
	real := readDefinition(Position{Report: new(Report)}, part)
	d := NewDefinition(part.Key)
	switch part.Kind {
	case RoomKind:
		As[Room](d).Deadly = As[Room](real).Deadly
	case ItemKind:
		item := As[Item](real)
		*As[Item](d) = Item{Price: item.Price, Fixed: item.Fixed, Holds: item.Holds}
	}
	return d
}

// dropUnfinishedQuests drops the quests that cannot be played yet. It makes their errors warnings, and returns any more.
func dropUnfinishedQuests(d *Realm, problems []Problem, parts []Part) (more []Problem) {
	unfinished := make(map[string]bool)
	for i := range problems {
		if p := &problems[i]; p.Kind == QuestKind && !p.IsWarning {
			p.IsWarning = true
			p.IsSetAside = true
			unfinished[p.ID()] = true
		}
	}
	d.Quests = slices.DeleteFunc(d.Quests, func(q *content.Quest) bool {
		key := ParseKey(string(QuestKind) + " " + q.ID)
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

func patchOf(d *Realm, realm *RealmFile, parts []Part) *content.Patch {
	p := &content.Patch{
		Title: cmp.Or(string(realm.Title), "Untitled"), Welcome: string(realm.Welcome), Credits: string(realm.Credits), Licence: string(realm.Licence),
		Start: content.RoomID(realm.Start.ID), Kit: d.Kit,
		Areas: make(map[string]*content.Area), Rooms: make(map[content.RoomID]*content.Room), Monsters: make(map[string]*content.MonsterKind),
		Items: make(map[string]*content.Item), Shops: make(map[string]*content.Shop), Quests: make(map[string]*content.Quest),
	}
	for _, part := range parts {
		switch id := part.ID(); part.Kind {
		case AreaKind:
			p.Areas[id] = nil
		case RoomKind:
			p.Rooms[content.RoomID(id)] = nil
		case MonsterKind:
			p.Monsters[id] = d.Monsters[id]
		case ItemKind:
			p.Items[id] = d.Items[id]
		case ShopKind:
			p.Shops[id] = nil
		case QuestKind:
			p.Quests[id] = nil
		}
	}
	for _, c := range p.Monsters {
		if c != nil {
			c.Shops = slices.DeleteFunc(c.Shops, func(s *content.Shop) bool { return s.ID != "" })
		}
	}
	for i := range d.Rooms {
		setIfChanged(p.Rooms, d.Rooms[i].ID, new(d.Rooms[i]))
	}
	for _, a := range d.Areas {
		setIfChanged(p.Areas, a.ID, a)
	}
	for _, s := range d.Shops {
		setIfChanged(p.Shops, s.ID, s)
	}
	for _, q := range d.Quests {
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
