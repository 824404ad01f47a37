package link

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
)

func (l linker) addMonster(entry *format.Entry[format.Monster]) {
	m := &entry.Value
	at := l.at(entry.Line)
	c := &content.MonsterKind{
		ID: l.idOf(monsterKind, entry.Key), Name: string(m.Name), Description: string(m.Description), Smell: string(m.Smell),
		Health: m.Health, Damage: m.Damage, Armor: m.Armor, Coins: content.CoinsFromLevel, Calls: l.use(monsterKind, l.area, m.Calls), Boss: m.Boss,
		RealmMonster: content.RealmMonster{
			Level: m.Level, Keywords: string(m.Keywords), Line: string(m.Line),
			Script: string(m.Script), Program: l.script(m.Script, m.ScriptPosition, content.ScriptedMonster, at),
			Peaceful: m.Peaceful, Aggressive: m.Aggressive, Wanders: m.Wanders, Assists: m.Assists, Flees: m.Flees,
			Experience: m.Experience, Loot: l.placements(m.Loot, 0),
			Greeting: string(m.Greeting), Topics: l.details(m.Topics),
		},
	}
	if m.Coins != nil {
		c.Coins = *m.Coins
	}
	for _, move := range m.Moves {
		c.Moves = append(c.Moves, choose(l, move, "move", content.Moves))
	}
	switch calls := slices.Contains(c.Moves, content.Call); {
	case calls && m.Calls == format.Ref{}:
		at.Fail(worldfile.Quote(entry.Key)+" has the move call, and nobody to call", `add calls = "some-monster"`)
	case !calls && m.Calls != format.Ref{}:
		l.at(m.Calls.Line).Warn(worldfile.Quote(entry.Key)+" never calls", `add "call" to its moves`)
	}
	if m.Peaceful && (m.Aggressive || m.Assists) {
		at.Warn(worldfile.Quote(entry.Key)+" is peaceful, and also aggressive or assists", "remove one of them")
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

// choose returns the known word that a Choice names. For an unknown word it reports an error and returns "".
func choose[T ~string](l linker, c format.Choice, what string, known []T) T {
	if c.Word == "" {
		return ""
	}
	// The words are joined, so that "wind-up" means "windup".
	joined := T(strings.ReplaceAll(worldfile.Words(c.Word), " ", ""))
	if slices.Contains(known, joined) {
		return joined
	}
	l.at(c.Line).Fail("there is no "+what+" "+worldfile.Quote(c.Word), l.report.SuggestOneOf(c.Word, format.Strings(known)))
	return ""
}
