package native

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
)

// A Source is a realm in the form that its files have, before its ids are linked.
type Source struct {
	Realm format.RealmFile
	// Areas holds each area's file, by the area's id.
	Areas map[string]*format.AreaFile
	// Languages holds the files of the folder languages, by their codes.
	Languages map[string]*format.Language
}

// SourceOf undoes linking. The files of the Source load as the same realm as the layout.
func SourceOf(layout *content.Layout) *Source {
	realm := layout.Realm
	s := &Source{Areas: make(map[string]*format.AreaFile), Realm: format.RealmFile{
		Title:   format.Phrase(layout.Title),
		Start:   format.Ref{ID: string(layout.Start().ID)},
		Welcome: format.Prose(realm.Welcome),
		Credits: format.Prose(realm.Credits),
		Licence: format.Prose(realm.Licence),
		Kit:     refs("", realm.Kit),
		Topics:  detailsOf(realm.Topics),
		Answers: detailsOf(realm.Answers),
		Script:  format.Script(realm.Script),
	}}
	for _, page := range realm.Manual {
		s.Realm.Manual = append(s.Realm.Manual, format.Entry[format.Prose]{Key: page.Heading(), Value: format.Prose(page.Text)})
	}
	s.Realm.Base.Word = omitDefault(realm.Catalog.Rules.Base, rules.Catacomb)
	if written, hasRules := realm.WrittenRules.(*writtenRules); hasRules {
		s.Realm.Base = written.base
		s.Realm.LanguageCode = written.language
		s.Realm.Rules = written.rules
		if written.languageFile != nil {
			s.Languages = map[string]*format.Language{cmp.Or(written.language.Word, wording.English): written.languageFile}
		}
	}
	for _, a := range realm.Areas {
		s.Areas[a.ID] = areaUnlinker(a.ID).area(a)
	}
	in := func(id string) (u areaUnlinker, file *format.AreaFile, key string) {
		area, key, _ := strings.Cut(id, "/")
		return areaUnlinker(area), s.Areas[area], key
	}
	for i := range layout.Rooms {
		u, file, key := in(string(layout.Rooms[i].ID))
		file.Rooms = append(file.Rooms, format.Entry[format.Room]{Key: key, Value: u.room(&layout.Rooms[i])})
	}
	for _, id := range slices.Sorted(maps.Keys(realm.Catalog.Monsters)) {
		u, file, key := in(id)
		monster := u.monster(realm.Catalog.Monsters[id], realm.Catalog.Rules)
		file.Monsters = append(file.Monsters, format.Entry[format.Monster]{Key: key, Value: monster})
	}
	for _, item := range realm.Catalog.AllItems {
		// The starting gear of the callings belongs to no area, and is not written.
		if u, file, key := in(item.ID); key != "" {
			file.Items = append(file.Items, format.Entry[format.Item]{Key: key, Value: u.item(item)})
		}
	}
	for _, shop := range realm.Shops {
		if u, file, key := in(shop.ID); key != "" {
			written := format.Shop{Keeper: u.ref(shop.Keeper), Rooms: refs(u, shop.Rooms), Trade: u.trade(shop)}
			file.Shops = append(file.Shops, format.Entry[format.Shop]{Key: key, Value: written})
		}
	}
	for _, q := range realm.Quests {
		u, file, key := in(q.ID)
		file.Quests = append(file.Quests, format.Entry[format.Quest]{Key: key, Value: u.quest(q)})
	}
	for _, id := range slices.Sorted(maps.Keys(realm.Triggers)) {
		_, file, key := in(id)
		file.Triggers = append(file.Triggers, format.Entry[format.Trigger]{Key: key, Value: writtenTrigger(realm.Triggers[id])})
	}
	return s
}

// An areaUnlinker turns content back into the structs of one area's file. Its value is the area's id.
type areaUnlinker string

func (u areaUnlinker) ref(id string) format.Ref {
	return format.Ref{ID: strings.TrimPrefix(id, string(u)+"/")}
}

func refs[ID ~string](u areaUnlinker, ids []ID) (all []format.Ref) {
	for _, id := range ids {
		all = append(all, u.ref(string(id)))
	}
	return all
}

// omitDefault returns the zero value in place of the default, so that the key is left out of the file.
func omitDefault[T comparable](value, usual T) (written T) {
	if value != usual {
		return value
	}
	return written
}

func (u areaUnlinker) area(a *content.Area) *format.AreaFile {
	seconds := func(value, usual int) *int {
		if value == usual {
			return nil
		}
		return new(omitDefault(value, content.Never))
	}
	return &format.AreaFile{
		Title:       format.Phrase(a.Title),
		Author:      format.Phrase(a.Author),
		Levels:      a.Levels,
		Credits:     format.Prose(a.Credits),
		Entrance:    u.ref(string(a.Entrance)),
		Unlisted:    a.Unlisted,
		Reset:       seconds(a.Reset, content.DefaultReset),
		BusyReset:   seconds(a.BusyReset, a.Reset),
		BusyRestock: seconds(a.BusyRestock, a.BusyReset),
	}
}

func detailsOf(details []content.Detail) (table format.Table[format.Prose]) {
	for _, d := range details {
		table = append(table, format.Entry[format.Prose]{Key: strings.ReplaceAll(d.Keywords, " ", "-"), Value: format.Prose(d.Text)})
	}
	return table
}

func buttonsOf(choices []content.Choice) (buttons []format.Button) {
	for _, c := range choices {
		buttons = append(buttons, format.Button{Do: format.Phrase(c.Command), Label: format.Phrase(c.Label), If: format.Formula(c.If)})
	}
	return buttons
}

func amountsOf(amounts map[string]int) (table format.Table[format.Amount]) {
	for _, key := range slices.Sorted(maps.Keys(amounts)) {
		table = append(table, format.Entry[format.Amount]{Key: key, Value: format.Amount(amounts[key])})
	}
	return table
}

func numbersOf[N int | int32](numbers []N) (list []format.Amount) {
	for _, n := range numbers {
		list = append(list, format.Amount(n))
	}
	return list
}

func grammarOf(g content.Grammar) format.Grammar {
	return format.Grammar{Gender: format.Choice{Word: string(g.Gender)}, Plural: g.Plural}
}

func (u areaUnlinker) room(r *content.Room) format.Room {
	room := format.Room{
		Name: format.Phrase(r.Name), Description: format.Prose(r.Description), Details: detailsOf(r.Details), Items: u.placements(r.Items),
		Dark: r.Dark, Safe: r.Safe, Deadly: r.Deadly, NoWander: r.NoWander, Maze: r.Maze, Script: format.Script(r.Script),
		Triggers: refs(u, r.Triggers),
		Values:   amountsOf(r.Values),
		Indoors:  r.Indoors,
		Answers:  detailsOf(r.Answers),
		Choices:  buttonsOf(r.Choices),
		PetShop:  u.ref(string(r.PetShop)),
	}
	if r.Number < content.FirstGeneratedNumber {
		room.Number = r.Number
	}
	for _, e := range r.Exits {
		exit := format.Exit{To: u.ref(string(e.To)), Description: format.Prose(e.Description), Hidden: e.Hidden}
		exit.Door, exit.Lock = u.door(e.Door)
		if e.Door != nil {
			exit.Keywords = format.Words(e.Door.Keywords)
		}
		room.Exits = append(room.Exits, format.Entry[format.Exit]{Key: e.Verb, Value: exit})
	}
	for spawn, count := range countRepeats(r.Monsters) {
		room.Monsters = append(room.Monsters, format.Spawn{
			Monster: u.ref(spawn.Kind),
			Count:   omitDefault(count, 1),
			Carries: u.placements(spawn.Carries),
		})
	}
	return room
}

// countRepeats yields each run of equal elements once, with the length of the run.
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

func (u areaUnlinker) placements(all []content.Placement) (written []format.Placement) {
	for p, count := range countRepeats(all) {
		written = append(written, format.Placement{
			Item:   u.ref(p.Kind),
			Count:  omitDefault(count, 1),
			Inside: u.placements(p.Inside),
			Chance: p.Chance,
			Limit:  p.Limit,
		})
	}
	return written
}

func (u areaUnlinker) door(d *content.Door) (name format.Phrase, lock format.Lock) {
	if d == nil {
		return "", lock
	}
	lock = format.Lock{Key: u.ref(d.Key), Locked: d.State == content.Locked, Pickproof: d.Pickproof}
	if d.State == content.Open {
		lock.Closed = new(false)
	}
	return format.Phrase(cmp.Or(d.WithArticle, d.Name)), lock
}

func (u areaUnlinker) monster(c *content.MonsterKind, realmRules *ruleset.Ruleset) format.Monster {
	usual := content.MonsterKind{Coins: content.CoinsFromLevel, RealmMonster: content.RealmMonster{Level: c.Level}}
	usual.FillFromLevel(realmRules)
	m := format.Monster{
		Name:        format.Phrase(c.Name),
		Grammar:     grammarOf(c.Grammar),
		Values:      amountsOf(c.Values),
		Traits:      amountsOf(c.Traits),
		Description: format.Prose(c.Description),
		Keywords:    format.Words(c.Keywords),
		Line:        format.Prose(c.Line),
		Smell:       format.Phrase(c.Smell),
		Level:       c.Level,
		Health:      omitDefault(c.Health, usual.Health),
		Damage:      omitDefault(c.Damage, usual.Damage),
		MostHealth:  c.MostHealth,
		HealthDice:  c.HealthDice,
		DamageDice:  c.DamageDice,
		Armor:       c.Armor,
		Experience:  omitDefault(c.Experience, usual.Experience),
		Calls:       u.ref(c.Calls),
		Boss:        c.Boss,
		Peaceful:    omitDefault(c.Peaceful, usual.Peaceful),
		Aggressive:  c.Aggressive,
		Wanders:     c.Wanders,
		Assists:     c.Assists,
		Flees:       c.Flees,
		Bank:        c.Bank,
		Post:        c.Post,
		Inn:         c.Inn,
		Loot:        u.placements(c.Loot),
		Greeting:    format.Prose(c.Greeting),
		Topics:      detailsOf(c.Topics),
		Answers:     detailsOf(c.Answers),
		Choices:     buttonsOf(c.Choices),
		Script:      format.Script(c.Script),
		Triggers:    refs(u, c.Triggers),
	}
	if c.Coins != usual.Coins {
		m.Coins = new(c.Coins)
	}
	if c.MostHealth != 0 {
		m.Health = c.Health
	}
	for _, move := range c.Moves {
		if !slices.Equal(c.Moves, usual.Moves) {
			m.Moves = append(m.Moves, format.Choice{Word: move})
		}
	}
	if i := slices.IndexFunc(c.Shops, func(shop *content.Shop) bool { return shop.ID == "" }); i >= 0 {
		m.Trade = u.trade(c.Shops[i])
	}
	return m
}

func (u areaUnlinker) trade(shop *content.Shop) format.Trade {
	return format.Trade{
		Sells: refs(u, shop.Sells), SellsOnce: refs(u, shop.SellsOnce), Buys: shop.Buys, Sorts: format.Words(strings.Join(shop.Sorts, " ")),
		Charges: percentOf(shop.ChargesFormula, shop.Charges, content.DefaultCharges),
		Pays:    percentOf(shop.PaysFormula, shop.Pays, content.DefaultPays),
		Hours:   numbersOf(shop.Hours),
	}
}

func percentOf(formula string, number, usual int) format.Formula {
	if formula != "" || omitDefault(number, usual) == 0 {
		return format.Formula(formula)
	}
	return format.Formula(strconv.Itoa(number))
}

func (u areaUnlinker) item(i *content.Item) format.Item {
	item := format.Item{
		Name:        format.Phrase(i.Name),
		Grammar:     grammarOf(i.Grammar),
		Description: format.Prose(i.Description),
		Keywords:    format.Words(i.Keywords),
		Line:        format.Prose(i.Line),
		Text:        format.Prose(i.Text),
		Details:     detailsOf(i.Details),
		Answers:     detailsOf(i.Answers),
		Choices:     buttonsOf(i.Choices),
		Price:       i.Price,
		Sort:        format.Words(i.Sort),
		Coins:       i.Coins,
		Slot:        format.Choice{Word: string(i.Slot)},
		Level:       i.Level,
		Damage:      i.Damage,
		Armor:       i.Armor,
		Traits:      amountsOf(i.Traits),
		Use:         amountsOf(i.Use),
		Charges:     i.Charges,
		Spent:       i.Spent,
		Keeps:       i.Keeps,
		Burns:       i.Burns,
		Weight:      i.Weight,
		DamageDice:  i.DamageDice,
		Values:      amountsOf(i.Values),
		LeadsTo:     u.ref(string(i.LeadsTo)),
		Fixed:       i.Fixed,
		Light:       i.Light,
		Bank:        i.Bank,
		Board:       i.Board,
		Holds:       i.Holds,
		Script:      format.Script(i.Script),
		Triggers:    refs(u, i.Triggers),
		Timer:       i.Timer,
	}
	if i.Numbers != [4]int32{} {
		item.Numbers = numbersOf(i.Numbers[:])
	}
	item.Lid, item.Lock = u.door(i.Lid)
	return item
}

func (u areaUnlinker) quest(q *content.Quest) format.Quest {
	quest := format.Quest{
		Name:       format.Phrase(q.Name),
		Giver:      u.ref(q.Giver),
		Lead:       format.Prose(q.Lead),
		Offer:      format.Prose(q.Offer),
		After:      refs(u, q.After),
		Level:      q.Level,
		MostLevel:  q.MostLevel,
		Requires:   u.ref(q.Requires),
		Next:       u.ref(q.Next),
		Seconds:    q.Seconds,
		Repeatable: q.Repeatable,
		Exclusive:  q.Exclusive,
		Abandoned:  format.Prose(q.Abandoned),
		Penalty:    q.Penalty,
		Announce:   format.Phrase(q.Announce),
		Reward: format.Reward{
			Coins: q.Reward.Coins, Experience: q.Reward.Experience, Points: q.Reward.Points,
			Items: refs(u, q.Reward.Items), Bound: q.Reward.Bound, Title: format.Phrase(q.Reward.Title),
		},
	}
	for _, s := range q.Stages {
		stage := format.Stage{
			Count:   omitDefault(s.Count, 1),
			To:      u.ref(s.To),
			Task:    format.Prose(s.Task),
			Monster: u.ref(s.Monster),
			Done:    format.Prose(s.Done),
			Needs:   format.Formula(s.Needs),
			Refusal: format.Prose(s.Refusal),
		}
		for _, hint := range s.Hints {
			stage.Hint = append(stage.Hint, format.Prose(hint))
		}
		if s.Goal == content.Flag {
			stage.Flag = format.Phrase(s.Target)
		} else {
			targets := map[content.Goal]*format.Ref{
				content.Slay:    &stage.Slay,
				content.Fetch:   &stage.Fetch,
				content.Deliver: &stage.Deliver,
				content.Visit:   &stage.Visit,
				content.Talk:    &stage.Talk,
				content.Get:     &stage.Get,
				content.Find:    &stage.Find,
				content.Rescue:  &stage.Rescue,
				content.Clear:   &stage.Clear,
			}
			*targets[s.Goal] = u.ref(s.Target)
		}
		quest.Stages = append(quest.Stages, stage)
	}
	return quest
}

func writtenTrigger(t *content.Trigger) format.Trigger {
	written := format.Trigger{
		Name: format.Phrase(t.Name), For: format.Choice{Word: t.Owner.String()}, Number: new(t.Number),
		Argument: format.Phrase(t.Argument), Script: format.Script(t.Program.Source),
	}
	for _, name := range t.Events.Names() {
		written.On = append(written.On, format.Choice{Word: name})
	}
	return written
}
