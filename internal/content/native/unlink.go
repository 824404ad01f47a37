package native

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"catacomb/internal/content"
)

// A Source is a realm as its files have it.
type Source struct {
	Realm RealmFile
	Areas map[string]*AreaFile // by id
}

// SourceOf undoes linking: the files of what it returns load as the same realm.
func SourceOf(layout *content.Layout) *Source {
	realm := layout.Realm
	s := &Source{Areas: make(map[string]*AreaFile), Realm: RealmFile{
		Title: Phrase(layout.Title), Start: Ref{ID: string(layout.Start().ID)},
		Welcome: Prose(realm.Welcome), Credits: Prose(realm.Credits), Licence: Prose(realm.Licence), Kit: refs("", realm.Kit),
	}}
	for _, a := range realm.Areas {
		s.Areas[a.ID] = areaUnlinker(a.ID).area(a)
	}
	in := func(id string) (u areaUnlinker, file *AreaFile, key string) {
		area, key, _ := strings.Cut(id, "/")
		return areaUnlinker(area), s.Areas[area], key
	}
	for i := range layout.Rooms {
		u, file, key := in(string(layout.Rooms[i].ID))
		file.Rooms = append(file.Rooms, Entry[Room]{Key: key, Value: u.room(&layout.Rooms[i])})
	}
	for _, id := range slices.Sorted(maps.Keys(realm.Catalog.Monsters)) {
		u, file, key := in(id)
		file.Monsters = append(file.Monsters, Entry[Monster]{Key: key, Value: u.monster(realm.Catalog.Monsters[id])})
	}
	for _, item := range realm.Catalog.AllItems {
		if u, file, key := in(item.ID); key != "" { // the callings' gear is of no area
			file.Items = append(file.Items, Entry[Item]{Key: key, Value: u.item(item)})
		}
	}
	for _, shop := range realm.Shops {
		if u, file, key := in(shop.ID); key != "" {
			written := Shop{Keeper: u.ref(shop.Keeper), Rooms: refs(u, shop.Rooms), Trade: u.trade(shop)}
			file.Shops = append(file.Shops, Entry[Shop]{Key: key, Value: written})
		}
	}
	for _, q := range realm.Quests {
		u, file, key := in(q.ID)
		file.Quests = append(file.Quests, Entry[Quest]{Key: key, Value: u.quest(q)})
	}
	return s
}

// An areaUnlinker is the id of the area that is being written.
type areaUnlinker string

func (u areaUnlinker) ref(id string) Ref { return Ref{ID: strings.TrimPrefix(id, string(u)+"/")} }

func refs[ID ~string](u areaUnlinker, ids []ID) (all []Ref) {
	for _, id := range ids {
		all = append(all, u.ref(string(id)))
	}
	return all
}

// omitDefault leaves out a value that is the default.
func omitDefault[T comparable](value, usual T) (written T) {
	if value != usual {
		return value
	}
	return written
}

func (u areaUnlinker) area(a *content.Area) *AreaFile {
	seconds := func(value, usual int) *int {
		if value == usual {
			return nil
		}
		return new(omitDefault(value, content.Never))
	}
	return &AreaFile{
		Title: Phrase(a.Title), Author: Phrase(a.Author), Levels: a.Levels, Credits: Prose(a.Credits), Entrance: u.ref(string(a.Entrance)),
		Reset: seconds(a.Reset, content.DefaultReset), BusyReset: seconds(a.BusyReset, a.Reset), BusyRestock: seconds(a.BusyRestock, a.BusyReset),
	}
}

func detailsOf(details []content.Detail) (table Table[Prose]) {
	for _, d := range details {
		table = append(table, Entry[Prose]{Key: strings.ReplaceAll(d.Keywords, " ", "-"), Value: Prose(d.Text)})
	}
	return table
}

func (u areaUnlinker) room(r *content.Room) Room {
	room := Room{
		Name: Phrase(r.Name), Description: Prose(r.Description), Details: detailsOf(r.Details), Items: u.placements(r.Items),
		Dark: r.Dark, Safe: r.Safe, Deadly: r.Deadly, NoWander: r.NoWander, Maze: r.Maze, Script: Script(r.Script),
	}
	if r.Number < content.FirstMadeNumber {
		room.Number = r.Number
	}
	for _, e := range r.Exits {
		exit := Exit{To: u.ref(string(e.To)), Description: Prose(e.Description), Hidden: e.Hidden}
		exit.Door, exit.Lock = u.door(e.Door)
		if e.Door != nil {
			exit.Keywords = Words(e.Door.Keywords)
		}
		room.Exits = append(room.Exits, Entry[Exit]{Key: e.Verb, Value: exit})
	}
	for spawn, count := range countRepeats(r.Monsters) {
		room.Monsters = append(room.Monsters, Spawn{Monster: u.ref(spawn.Kind), Count: omitDefault(count, 1), Carries: u.placements(spawn.Carries)})
	}
	return room
}

// countRepeats counts neighbours that are alike.
func countRepeats[T any](all []T) func(func(T, int) bool) {
	return func(yield func(T, int) bool) {
		for start, end := 0, 1; start < len(all); end++ {
			if end == len(all) || !reflect.DeepEqual(all[start], all[end]) {
				if !yield(all[start], end-start) {
					return
				}
				start = end
			}
		}
	}
}

func (u areaUnlinker) placements(all []content.Placement) (written []Placement) {
	for p, count := range countRepeats(all) {
		written = append(written, Placement{Item: u.ref(p.Kind), Count: omitDefault(count, 1), Inside: u.placements(p.Inside), Chance: p.Chance, Limit: p.Limit})
	}
	return written
}

func (u areaUnlinker) door(d *content.Door) (name Phrase, lock Lock) {
	if d == nil {
		return "", lock
	}
	lock = (Lock{Key: u.ref(d.Key), Locked: d.State == content.Locked})
	if d.State == content.Open {
		lock.Closed = new(false)
	}
	return Phrase(d.Name), lock
}

func (u areaUnlinker) monster(c *content.MonsterKind) Monster {
	usual := content.MonsterKind{Coins: content.Unset, RealmMonster: content.RealmMonster{Level: c.Level}}
	usual.FillFromLevel()
	m := Monster{
		Name: Phrase(c.Name), Description: Prose(c.Description), Keywords: Words(c.Keywords), Line: Prose(c.Line), Smell: Phrase(c.Smell),
		Level: c.Level, Health: omitDefault(c.Health, usual.Health), Damage: omitDefault(c.Damage, usual.Damage), Armor: c.Armor,
		Experience: omitDefault(c.Experience, usual.Experience), Calls: u.ref(c.Calls), Boss: c.Boss,
		Peaceful: c.Peaceful, Aggressive: c.Aggressive, Wanders: c.Wanders, Assists: c.Assists, Flees: c.Flees,
		Loot: u.placements(c.Loot), Greeting: Prose(c.Greeting), Topics: detailsOf(c.Topics), Script: Script(c.Script),
	}
	if c.Coins != usual.Coins {
		m.Coins = new(c.Coins)
	}
	for _, move := range c.Moves {
		if !slices.Equal(c.Moves, usual.Moves) {
			m.Moves = append(m.Moves, Choice{Word: string(move)})
		}
	}
	if i := slices.IndexFunc(c.Shops, func(shop *content.Shop) bool { return shop.ID == "" }); i >= 0 {
		m.Trade = u.trade(c.Shops[i])
	}
	return m
}

func (u areaUnlinker) trade(shop *content.Shop) Trade {
	return Trade{
		Sells: refs(u, shop.Sells), SellsOnce: refs(u, shop.SellsOnce), Buys: shop.Buys, Sorts: Words(strings.Join(shop.Sorts, " ")),
		Charges: omitDefault(shop.Charges, content.DefaultCharges), Pays: omitDefault(shop.Pays, content.DefaultPays),
	}
}

func (u areaUnlinker) item(i *content.Item) Item {
	item := Item{
		Name: Phrase(i.Name), Description: Prose(i.Description), Keywords: Words(i.Keywords), Line: Prose(i.Line), Text: Prose(i.Text),
		Details: detailsOf(i.Details), Price: i.Price, Sort: Words(i.Sort), Coins: i.Coins, Slot: Choice{Word: string(i.Slot)}, Level: i.Level,
		Damage: i.Damage, Armor: i.Armor, Use: (*Effect)(i.Use), Charges: i.Charges, LeadsTo: u.ref(string(i.LeadsTo)),
		Fixed: i.Fixed, Light: i.Light, Holds: i.Holds, Script: Script(i.Script),
	}
	item.Lid, item.Lock = u.door(i.Lid)
	for _, trait := range slices.Sorted(maps.Keys(i.TraitsByName)) {
		item.Traits = append(item.Traits, Entry[Amount]{Key: trait, Value: Amount(i.TraitsByName[trait])})
	}
	return item
}

func (u areaUnlinker) quest(q *content.Quest) Quest {
	quest := Quest{
		Name: Phrase(q.Name), Giver: u.ref(q.Giver), Lead: Prose(q.Lead), Offer: Prose(q.Offer), After: refs(u, q.After), Level: q.Level,
		Reward: Reward{Coins: q.Reward.Coins, Experience: q.Reward.Experience, Items: refs(u, q.Reward.Items), Bound: q.Reward.Bound},
	}
	for _, s := range q.Stages {
		stage := Stage{Count: omitDefault(s.Count, 1), To: u.ref(s.To), Task: Prose(s.Task), Hint: Prose(s.Hint), Done: Prose(s.Done)}
		if s.Goal == content.Flag {
			stage.Flag = Phrase(s.Target)
		} else {
			*map[content.Goal]*Ref{
				content.Slay: &stage.Slay, content.Fetch: &stage.Fetch, content.Deliver: &stage.Deliver, content.Visit: &stage.Visit, content.Talk: &stage.Talk,
			}[s.Goal] = u.ref(s.Target)
		}
		quest.Stages = append(quest.Stages, stage)
	}
	return quest
}
