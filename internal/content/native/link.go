package native

import (
	"cmp"

	"catacomb/internal/content"
)

// A draft is a realm's content with its ids resolved, and where each part was
// written. Rooms and quests are in the directory's order. Until the report is
// known to have no errors, an id in it may be "".
type draft struct {
	*directory
	start     int
	areas     []*content.Area
	rooms     []content.Room
	ways      [][]way // of each room, one for each of its Exits
	creatures map[string]*content.Creature
	items     map[string]*content.Item
	quests    []*content.Quest
	stages    [][]position // of each quest
	scripts   []string

	numbered map[int]content.RoomID
	placed   int
}

// A way is where an exit leads, by the room's number in the directory.
type way struct{ to, line int }

// A linker turns one area's tables into content.
type linker struct {
	*draft
	in *area
}

func (l linker) at(line int) position { return l.in.file.on(line) }

func link(ids *directory, realm *RealmFile, realmFile position) *draft {
	rooms := len(ids.defined[roomKind])
	d := &draft{
		directory: ids, rooms: make([]content.Room, 0, rooms), ways: make([][]way, 0, rooms),
		creatures: make(map[string]*content.Creature), items: make(map[string]*content.Item), numbered: make(map[int]content.RoomID),
	}
	// Items come first, since placing one depends on what it holds.
	for _, a := range ids.files {
		for i := range a.Items {
			linker{d, a}.addItem(&a.Items[i])
		}
	}
	for _, a := range ids.files {
		linker{d, a}.addArea()
	}
	d.start = ids.find(roomKind, &area{id: realmID, file: realmFile, whole: true}, realm.Start)
	if d.start >= 0 && d.rooms[d.start].Deadly {
		realmFile.on(realm.Start.line).abandon("the start room is deadly", "start heroes somewhere else")
	}
	return d
}

func (l linker) addArea() {
	a := l.in
	made := &content.Area{
		ID: a.id, Title: cmp.Or(string(a.Title), titleOf(a.id)), Author: string(a.Author),
		Levels: a.Levels, Reset: cmp.Or(a.Reset, content.DefaultReset),
	}
	l.areas = append(l.areas, made)
	for i := range a.Monsters {
		l.addMonster(&a.Monsters[i])
	}
	for i := range a.Rooms {
		l.addRoom(&a.Rooms[i], made)
	}
	for i := range a.Quests {
		l.addQuest(&a.Quests[i])
	}
	a.AreaFile = AreaFile{} // a large realm need not be in memory twice
}

func (l linker) idOf(k kind, key string) string { return l.defined[k][l.in.ids[k][key]].id }

func (l linker) details(table Table[Prose]) (details []content.Detail) {
	for _, entry := range table {
		keywords := words(entry.Key)
		if keywords == "" || len(keywords) > maxPhrase {
			l.at(entry.line).fail(quote(entry.Key)+" is not words that a player could type", "use a word or a few, such as gulls")
		}
		details = append(details, content.Detail{Keywords: keywords, Text: string(entry.Value)})
	}
	return details
}

func (l linker) script(s Script) string {
	if s != "" {
		l.scripts = append(l.scripts, string(s))
	}
	return string(s)
}

// door returns nil unless a key says that there is one.
func (l linker) door(name Phrase, usualName string, lock Lock, at position) *content.Door {
	if name == "" && lock == (Lock{}) {
		return nil
	}
	door := &content.Door{Name: cmp.Or(content.Bare(string(name)), usualName), Key: l.id(itemKind, l.in, lock.Key), Latch: content.Closed}
	switch open := lock.Closed != nil && !*lock.Closed; {
	case open && lock.Locked:
		at.fail("the "+door.Name+" is both open and locked", "remove closed = false, or locked = true")
	case open:
		door.Latch = content.Open
	case lock.Locked:
		door.Latch = content.Locked
		if lock.Key == (Ref{}) {
			at.warn("the "+door.Name+" is locked and has no key", `add key = "some-item", or remove locked`)
		}
	}
	return door
}
