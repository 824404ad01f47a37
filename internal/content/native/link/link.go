package link

import (
	"cmp"
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
)

const (
	// maxPlaced is the most monsters and items that a realm may place, once every count is multiplied out.
	maxPlaced = 5_000_000
	// maxKit is the most items that a realm may give to each new hero.
	maxKit = 10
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
	shopPositions  []decode.Position
	Quests         []*content.Quest
	stagePositions [][]decode.Position // of each quest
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

func (l linker) at(line int) decode.Position { return l.area.File.OnLine(line) }

func Link(ids *Index, realm *format.RealmFile, realmFile decode.Position) *Realm {
	rooms := len(ids.defined[roomKind])
	r := &Realm{
		Index: ids, Rooms: make([]content.Room, 0, rooms), exits: make([][]linkedExit, 0, rooms),
		Monsters: make(map[string]*content.MonsterKind), Items: make(map[string]*content.Item), roomsByNumber: make(map[int]content.RoomID),
		portals: make(map[string]int),
	}
	// Items come first, since placing one depends on what it holds.
	for _, a := range ids.areas {
		for i := range a.Items {
			linker{r, a}.addItem(&a.Items[i])
		}
	}
	for _, a := range ids.areas {
		linker{r, a}.addArea()
	}
	for _, shop := range r.Shops {
		if keeper := r.Monsters[shop.Keeper]; keeper != nil {
			keeper.Shops = append(keeper.Shops, shop)
		}
	}
	for _, room := range r.entrances {
		if r.Rooms[room].Deadly {
			r.defined[roomKind][room].Fail("the room is deadly, and an area's entrance", "choose another entrance")
		}
	}
	top := linker{r, &Area{ID: format.RealmID, File: realmFile, IsComplete: true}}
	for _, ref := range realm.Kit[:min(len(realm.Kit), maxKit)] {
		if item := top.givenItem(ref); item != nil {
			r.Kit = append(r.Kit, item.ID)
		}
	}
	if len(realm.Kit) > maxKit {
		realmFile.OnLine(realm.Kit[maxKit].Line).Fail(fmt.Sprintf("the kit has over %d items", maxKit), "take some out")
	}
	r.Start = ids.find(roomKind, top.area, realm.Start)
	if r.Start >= 0 && r.Rooms[r.Start].Deadly {
		realmFile.OnLine(realm.Start.Line).FailUnread("the start room is deadly", "start heroes somewhere else")
	}
	return r
}

func (l linker) addArea() {
	a := l.area
	made := &content.Area{
		ID: a.ID, Title: cmp.Or(string(a.Title), format.TitleOf(a.ID)), Author: string(a.Author),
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
	a.AreaFile = format.AreaFile{} // a large realm need not be in memory twice
}

func seconds(written *int, usual int) int {
	if written == nil {
		return usual
	}
	return cmp.Or(*written, content.Never)
}

func (l linker) idOf(k kind, key string) string { return l.defined[k][l.area.ids[k][key]].id }

func (l linker) details(table format.Table[format.Prose]) (details []content.Detail) {
	for _, entry := range table {
		keywords := worldfile.Words(entry.Key)
		if keywords == "" || len(keywords) > worldfile.MaxPhrase {
			l.at(entry.Line).Fail(worldfile.Quote(entry.Key)+" is not words that a player could type", "use a word or a few, such as gulls")
		}
		details = append(details, content.Detail{Keywords: keywords, Text: string(entry.Value)})
	}
	return details
}

// door returns nil unless a key says that there is one.
func (l linker) door(name format.Phrase, usualName string, lock format.Lock, at decode.Position) *content.Door {
	if name == "" && lock == (format.Lock{}) {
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
		if lock.Key == (format.Ref{}) && usualName == "lid" { // a script may open a door, which checkDoors sees to
			warnKeyless(at, door)
		}
	}
	return door
}

func warnKeyless(at decode.Position, door *content.Door) {
	at.Warn("the "+door.Name+" is locked and has no key", `add key = "some-item", or remove locked`)
}
