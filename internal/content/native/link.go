package native

import (
	"cmp"
	"fmt"

	"catacomb/internal/content"
)

// A Realm is a realm's content with its ids resolved, and where each part was
// written. Rooms and quests are in the directory's order. Until the report is
// known to have no errors, an id in it may be "".
type Realm struct {
	*Index
	Start          int
	Kit            []string
	entrances      []int // of the areas that travel leads to
	Areas          []*content.Area
	Rooms          []content.Room
	exits          [][]linkedExit // of each room, one for each of its Exits
	Monsters       map[string]*content.MonsterKind
	Items          map[string]*content.Item
	portals        map[string]int // the room that each leads to
	Shops          []*content.Shop
	shopPositions  []Position
	Quests         []*content.Quest
	stagePositions [][]Position // of each quest
	scriptEffects

	roomsByNumber map[int]content.RoomID
	placed        int
}

// A linkedExit is where an exit leads, by the room's number in the directory.
type linkedExit struct{ to, line int }

// A linker turns one area's tables into content.
type linker struct {
	*Realm
	area *Area
}

func (l linker) at(line int) Position { return l.area.File.OnLine(line) }

func Link(ids *Index, realm *RealmFile, realmFile Position) *Realm {
	rooms := len(ids.defined[roomKind])
	d := &Realm{
		Index: ids, Rooms: make([]content.Room, 0, rooms), exits: make([][]linkedExit, 0, rooms),
		Monsters: make(map[string]*content.MonsterKind), Items: make(map[string]*content.Item), roomsByNumber: make(map[int]content.RoomID),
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
	for _, shop := range d.Shops {
		if keeper := d.Monsters[shop.Keeper]; keeper != nil {
			keeper.Shops = append(keeper.Shops, shop)
		}
	}
	for _, room := range d.entrances {
		if d.Rooms[room].Deadly {
			d.defined[roomKind][room].Fail("the room is deadly, and an area's entrance", "choose another entrance")
		}
	}
	top := linker{d, &Area{Id: RealmID, File: realmFile, IsComplete: true}}
	for _, ref := range realm.Kit[:min(len(realm.Kit), maxKit)] {
		if item := top.givenItem(ref); item != nil {
			d.Kit = append(d.Kit, item.ID)
		}
	}
	if len(realm.Kit) > maxKit {
		realmFile.OnLine(realm.Kit[maxKit].Line).Fail(fmt.Sprintf("the kit has over %d items", maxKit), "take some out")
	}
	d.Start = ids.find(roomKind, top.area, realm.Start)
	if d.Start >= 0 && d.Rooms[d.Start].Deadly {
		realmFile.OnLine(realm.Start.Line).FailUnread("the start room is deadly", "start heroes somewhere else")
	}
	return d
}

func (l linker) addArea() {
	a := l.area
	made := &content.Area{
		ID: a.Id, Title: cmp.Or(string(a.Title), TitleOf(a.Id)), Author: string(a.Author),
		Levels: a.Levels, Credits: string(a.Credits), Reset: seconds(a.Reset, content.DefaultReset),
	}
	made.BusyReset = max(made.Reset, seconds(a.BusyReset, made.Reset))
	made.BusyRestock = max(made.Reset, seconds(a.BusyRestock, made.BusyReset))
	if room := l.find(roomKind, a, a.Entrance); room >= 0 {
		made.Entrance = content.RoomID(l.defined[roomKind][room].id)
		l.entrances = append(l.entrances, room)
	}
	l.Areas = append(l.Areas, made)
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

func (l linker) idOf(k kind, key string) string { return l.defined[k][l.area.ids[k][key]].id }

func (l linker) details(table Table[Prose]) (details []content.Detail) {
	for _, entry := range table {
		keywords := words(entry.Key)
		if keywords == "" || len(keywords) > maxPhrase {
			l.at(entry.Line).Fail(quote(entry.Key)+" is not words that a player could type", "use a word or a few, such as gulls")
		}
		details = append(details, content.Detail{Keywords: keywords, Text: string(entry.Value)})
	}
	return details
}

// door returns nil unless a key says that there is one.
func (l linker) door(name Phrase, usualName string, lock Lock, at Position) *content.Door {
	if name == "" && lock == (Lock{}) {
		return nil
	}
	door := &content.Door{Name: cmp.Or(content.WithoutArticle(string(name)), usualName), Key: l.id(itemKind, l.area, lock.Key), State: content.Closed}
	switch open := lock.Closed != nil && !*lock.Closed; {
	case open && lock.Locked:
		at.Fail("the "+door.Name+" is both open and locked", "remove closed = false, or locked = true")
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

func warnKeyless(at Position, door *content.Door) {
	at.Warn("the "+door.Name+" is locked and has no key", `add key = "some-item", or remove locked`)
}
