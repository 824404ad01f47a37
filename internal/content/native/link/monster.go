package link

import (
	"catacomb/internal/content"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/worldfile"
)

func (l linker) addMonster(entry *format.Entry[format.Monster]) {
	m := &entry.Value
	at := l.at(entry.Line)
	c := &content.MonsterKind{
		ID: l.idOf(monsterKind, entry.Key), Name: string(m.Name), Description: string(m.Description), Smell: string(m.Smell),
		Health: m.Health, Damage: m.Damage, Armor: m.Armor, Coins: content.CoinsFromLevel,
		Calls: l.use(monsterKind, l.area, m.Calls), Boss: m.Boss,
		Grammar: l.grammar(m.Grammar), Traits: l.traits(m.Traits), Values: l.values(m.Values, "stored value", rules.StoredValues),
		RealmMonster: content.RealmMonster{
			Level: m.Level, Keywords: string(m.Keywords), Line: string(m.Line),
			Script: string(m.Script), Program: l.script(m.Script, m.ScriptPosition, content.ScriptedMonster, at),
			Triggers: l.attached(m.Triggers),
			Peaceful: m.Peaceful || l.Rules.Fights == nil, Aggressive: m.Aggressive, Wanders: m.Wanders, Assists: m.Assists, Flees: m.Flees,
			Bank: m.Bank, Post: m.Post, Inn: m.Inn,
			MostHealth: m.MostHealth, HealthDice: m.HealthDice, DamageDice: m.DamageDice,
			Experience: m.Experience, Loot: l.placements(m.Loot, 0),
			Greeting: string(m.Greeting), Topics: l.details(m.Topics), Answers: l.details(m.Answers), Choices: l.choices(m.Choices, at),
		},
	}
	if m.MostHealth != 0 && (m.Health == 0 || m.MostHealth < m.Health) {
		at.Fail(worldfile.Quote(entry.Key)+" has most_health, and no health below it", "write health = 10 and most_health = 20, for example")
	}
	if m.Coins != nil {
		c.Coins = *m.Coins
	}
	for _, move := range m.Moves {
		if id := l.choose(move, "move", func(word string) bool { return l.Rules.Skills.Get(word) != nil }, rules.Moves); id != "" {
			c.Moves = append(c.Moves, id)
		}
	}
	switch calls := l.summons(c); {
	case calls && m.Calls == format.Ref{}:
		at.Fail(worldfile.Quote(entry.Key)+" has the move call, and nobody to call", `add calls = "some-monster"`)
	case !calls && m.Calls != format.Ref{}:
		l.at(m.Calls.Line).Warn(worldfile.Quote(entry.Key)+" never calls", `add "call" to its moves`)
	}
	if m.Peaceful && (m.Aggressive || m.Assists) {
		at.Warn(worldfile.Quote(entry.Key)+" is peaceful, and also aggressive or assists", "remove one of them")
	}
	if m.Aggressive && l.Rules.Fights == nil {
		at.Warn(worldfile.Quote(entry.Key)+" is aggressive, and the rules have no fights", "remove aggressive, or add [fights]")
	}
	if m.Peaceful && len(m.Loot) > 0 {
		at.Warn(worldfile.Quote(entry.Key)+" is peaceful, so its loot never falls", "remove peaceful, or put the items elsewhere")
	}
	l.Monsters[c.ID] = c
	if shop := l.trade(&m.Trade, c.ID, at); shop.Buys || shop.Sells != nil || shop.SellsOnce != nil {
		l.Shops = append(l.Shops, shop)
		l.shopPositions = append(l.shopPositions, at)
	}
}

// givenItem returns the item that a Ref names, or nil. The item is put straight into a hero's hands, so it should not be fixed.
func (l linker) givenItem(ref format.Ref) *content.Item {
	item := l.Items[l.use(itemKind, l.area, ref)]
	if item != nil && item.Fixed {
		l.at(ref.Line).Warn(worldfile.Quote(ref.ID)+" is handed to heroes, but is fixed", "remove fixed from the item")
	}
	return item
}
