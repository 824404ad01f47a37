// Package link turns the decoded files of a realm into content. It resolves each id, compiles each script, and warns
// of the problems that players would find. Package native calls it for a whole realm, and package edit for a few
// definitions.
package link

import (
	"cmp"
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/script"
)

const (
	// maxPlaced is the most monsters and items that a realm may place, once every count is multiplied out.
	maxPlaced = 5_000_000
	// maxKit is the most items that a realm may give to each new hero.
	maxKit = 10
)

// A Realm is a realm's content with its ids resolved, and the position at which each part was written.
// Rooms and quests are in the order of the Index, so a room's number in the Index is its index in Rooms.
// If the report has errors, an id that could not be resolved is "".
type Realm struct {
	*Index
	// Start is the number of the room in which heroes start, or -1.
	Start           int
	Kit             []string
	Topics, Answers []content.Detail
	Rules           *ruleset.Ruleset
	// Program is the realm's own script, or nil.
	Program  *script.Program
	Areas    []*content.Area
	Rooms    []content.Room
	Monsters map[string]*content.MonsterKind
	Items    map[string]*content.Item
	Shops    []*content.Shop
	Quests   []*content.Quest
	Triggers map[string]*content.Trigger

	// entrances has the numbers of the rooms that the travel command leads to.
	entrances []int
	// exits[r][e] describes Rooms[r].Exits[e].
	exits [][]linkedExit
	// portals maps the id of an item that can be entered to the number of the room that it leads to.
	portals map[string]int
	// shopPositions[s] is where Shops[s] was written.
	shopPositions []decode.Position
	// stagePositions[q][s] is where Quests[q].Stages[s] was written.
	stagePositions [][]decode.Position
	scriptEffects

	// roomsByNumber has the rooms that their builder has given a number for mappers.
	roomsByNumber map[int]content.RoomID
	// placed counts the monsters and items that have been placed so far.
	placed int
}

// A linkedExit has the number of the room that an exit leads to, and the line on which the exit was written.
type linkedExit struct{ to, line int }

// A linker turns one area's tables into content.
type linker struct {
	*Realm
	area *Area
}

func (l linker) at(line int) decode.Position { return l.area.File.OnLine(line) }

// Link turns the areas of an Index into content, and reports any problems. It empties the areas' files as it goes.
func Link(ids *Index, settings Settings) *Realm {
	rooms := len(ids.defined[roomKind])
	r := &Realm{
		Index:         ids,
		Rooms:         make([]content.Room, 0, rooms),
		Monsters:      make(map[string]*content.MonsterKind),
		Items:         make(map[string]*content.Item),
		Triggers:      make(map[string]*content.Trigger),
		exits:         make([][]linkedExit, 0, rooms),
		portals:       make(map[string]int),
		roomsByNumber: make(map[int]content.RoomID),
	}
	top := linker{r, &Area{ID: format.RealmID, File: settings.File, IsComplete: true}}
	r.Rules = settings.Compiled
	if r.Rules == nil {
		r.Rules = top.compileRules(settings)
	}
	rules.CheckTexts(r.Rules, ids.report.Texts)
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
	top.linkRealmFile(settings.RealmFile)
	r.checkRuleMentions()
	r.noteTriggerEffects()
	return r
}

// linkRealmFile resolves the kit and the start room, which realm.toml names, and compiles its script.
func (l linker) linkRealmFile(realm *format.RealmFile) {
	l.Topics = l.details(realm.Topics)
	l.Answers = l.details(realm.Answers)
	for _, ref := range realm.Kit[:min(len(realm.Kit), maxKit)] {
		if item := l.givenItem(ref); item != nil {
			l.Kit = append(l.Kit, item.ID)
		}
	}
	if len(realm.Kit) > maxKit {
		l.at(realm.Kit[maxKit].Line).Fail(fmt.Sprintf("the kit has over %d items", maxKit), "take some out")
	}
	l.Start = l.find(roomKind, l.area, realm.Start)
	if l.Start >= 0 && l.Rooms[l.Start].Deadly {
		l.at(realm.Start.Line).FailUnread("the start room is deadly", "start heroes somewhere else")
	}
	l.Program = l.script(realm.Script, realm.ScriptPosition, content.ScriptedRealm, l.at(realm.LineOf("script")))
}

func (l linker) addArea() {
	a := l.area
	made := &content.Area{
		ID: a.ID, Title: cmp.Or(string(a.Title), format.TitleOf(a.ID)), Author: string(a.Author),
		Levels: a.Levels, Credits: string(a.Credits), Unlisted: a.Unlisted, Reset: seconds(a.Reset, content.DefaultReset),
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
	for i := range a.Triggers {
		l.addTrigger(&a.Triggers[i])
	}
	// The decoded file is dropped, so that a large realm is not in memory twice.
	a.AreaFile = format.AreaFile{}
}

// seconds returns a reset time. A key that is left out gives the default, and 0 means never.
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

// door returns the door or lid that some keys describe, or nil if none of those keys is set.
func (l linker) door(name format.Phrase, usualName string, lock format.Lock, at decode.Position) *content.Door {
	if name == "" && lock == (format.Lock{}) {
		return nil
	}
	door := &content.Door{
		Name:      cmp.Or(l.Rules.Words.Bare(string(name)), usualName),
		Key:       l.id(itemKind, l.area, lock.Key),
		State:     content.Closed,
		Pickproof: lock.Pickproof,
	}
	words := l.Rules.Words
	if written := string(name); written != "" && written != door.Name && words.The(written) != words.Text("door_name", "name", door.Name) {
		door.WithArticle = written
	}
	switch open := lock.Closed != nil && !*lock.Closed; {
	case open && lock.Locked:
		at.Fail("the "+door.Name+" is both open and locked", "remove closed = false, or locked = true")
	case open:
		door.State = content.Open
	case lock.Locked:
		door.State = content.Locked
		// A script may open a door that has no key, so doors are left to checkDoors.
		if lock.Key == (format.Ref{}) && usualName == "lid" {
			warnKeyless(at, door)
		}
	}
	return door
}

func warnKeyless(at decode.Position, door *content.Door) {
	at.Warn("the "+door.Name+" is locked and has no key", `add key = "some-item", or remove locked`)
}
