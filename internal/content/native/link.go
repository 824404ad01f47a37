package native

import (
	"cmp"
	"fmt"

	"catacomb/internal/content"
)

// A draft is a realm's content with its ids resolved, and where each part was
// written. Rooms and quests are in the directory's order. Until the report is
// known to have no errors, an id in it may be "".
type draft struct {
	*directory
	start     int
	kit       []string
	entrances []int // of the areas that travel leads to
	areas     []*content.Area
	rooms     []content.Room
	ways      [][]way // of each room, one for each of its Exits
	creatures map[string]*content.MonsterKind
	items     map[string]*content.Item
	portals   map[string]int // the room that each leads to
	shops     []*content.Shop
	shopsAt   []position
	quests    []*content.Quest
	stages    [][]position // of each quest
	scripting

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
		creatures: make(map[string]*content.MonsterKind), items: make(map[string]*content.Item), numbered: make(map[int]content.RoomID),
		portals: make(map[string]int),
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
	for _, shop := range d.shops {
		if keeper := d.creatures[shop.Keeper]; keeper != nil {
			keeper.Shops = append(keeper.Shops, shop)
		}
	}
	for _, room := range d.entrances {
		if d.rooms[room].Deadly {
			d.defined[roomKind][room].fail("the room is deadly, and an area's entrance", "choose another entrance")
		}
	}
	top := linker{d, &area{id: realmID, file: realmFile, whole: true}}
	for _, ref := range realm.Kit[:min(len(realm.Kit), maxKit)] {
		if item := top.handedOver(ref); item != nil {
			d.kit = append(d.kit, item.ID)
		}
	}
	if len(realm.Kit) > maxKit {
		realmFile.on(realm.Kit[maxKit].line).fail(fmt.Sprintf("the kit has over %d items", maxKit), "take some out")
	}
	d.start = ids.find(roomKind, top.in, realm.Start)
	if d.start >= 0 && d.rooms[d.start].Deadly {
		realmFile.on(realm.Start.line).abandon("the start room is deadly", "start heroes somewhere else")
	}
	return d
}

func (l linker) addArea() {
	a := l.in
	made := &content.Area{
		ID: a.id, Title: cmp.Or(string(a.Title), titleOf(a.id)), Author: string(a.Author),
		Levels: a.Levels, Credits: string(a.Credits), Reset: seconds(a.Reset, content.DefaultReset),
	}
	made.BusyReset = max(made.Reset, seconds(a.BusyReset, made.Reset))
	made.BusyRestock = max(made.Reset, seconds(a.BusyRestock, made.BusyReset))
	if room := l.find(roomKind, a, a.Entrance); room >= 0 {
		made.Entrance = content.RoomID(l.defined[roomKind][room].id)
		l.entrances = append(l.entrances, room)
	}
	l.areas = append(l.areas, made)
	for i := range a.Monsters {
		l.addMonster(&a.Monsters[i])
	}
	for i := range a.Rooms {
		l.addRoom(&a.Rooms[i], made)
	}
	for i := range a.Shops {
		l.addShop(&a.Shops[i])
	}
	for i := range a.Quests {
		l.addQuest(&a.Quests[i])
	}
	a.AreaFile = AreaFile{} // a large realm need not be in memory twice
}

func seconds(written *int, usual int) int {
	if written == nil {
		return usual
	}
	return cmp.Or(*written, content.Never)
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

// door returns nil unless a key says that there is one.
func (l linker) door(name Phrase, usualName string, lock Lock, at position) *content.Door {
	if name == "" && lock == (Lock{}) {
		return nil
	}
	door := &content.Door{Name: cmp.Or(content.WithoutArticle(string(name)), usualName), Key: l.id(itemKind, l.in, lock.Key), State: content.Closed}
	switch open := lock.Closed != nil && !*lock.Closed; {
	case open && lock.Locked:
		at.fail("the "+door.Name+" is both open and locked", "remove closed = false, or locked = true")
	case open:
		door.State = content.Open
	case lock.Locked:
		door.State = content.Locked
		if lock.Key == (Ref{}) && usualName == "lid" { // a script may open a door, which checkDoors sees to
			warnKeyless(at, door)
		}
	}
	return door
}

func warnKeyless(at position, door *content.Door) {
	at.warn("the "+door.Name+" is locked and has no key", `add key = "some-item", or remove locked`)
}
