package link

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/worldfile"
)

func (l linker) addItem(entry *format.Entry[format.Item]) {
	i := &entry.Value
	at := l.at(entry.Line)
	name := worldfile.Quote(entry.Key)
	slot := l.choose(i.Slot, "slot", func(word string) bool { return l.Rules.Slots[word] > 0 }, rules.Slots)
	item := &content.Item{
		ID: l.idOf(itemKind, entry.Key), Name: string(i.Name), Slot: content.Slot(slot), Grammar: l.grammar(i.Grammar),
		Damage: i.Damage, Armor: i.Armor, Traits: l.traits(i.Traits), Use: l.itemUse(i.Use), Price: i.Price,
		RealmItem: content.RealmItem{
			Keywords: string(i.Keywords), Line: string(i.Line), Description: string(i.Description), Text: string(i.Text),
			Details: l.details(i.Details), Answers: l.details(i.Answers), Choices: l.choices(i.Choices, at),
			Script: string(i.Script), Program: l.script(i.Script, i.ScriptPosition, content.ScriptedItem, at),
			Sort: string(i.Sort), Coins: i.Coins, Charges: i.Charges, Spent: i.Spent, Keeps: i.Keeps, Burns: i.Burns,
			Weight: i.Weight, DamageDice: i.DamageDice, Values: l.values(i.Values, "value of items", rules.ItemValues),
			Triggers: l.attached(i.Triggers), Timer: i.Timer, Bank: i.Bank, Board: i.Board,
			Level: i.Level, Fixed: i.Fixed, Light: i.Light, Holds: i.Holds, Lid: l.door(i.Lid, "lid", i.Lock, at),
		},
	}
	for n, number := range i.Numbers[:min(len(i.Numbers), len(item.Numbers))] {
		item.Numbers[n] = int32(number)
	}
	l.Items[item.ID] = item
	if to := l.find(roomKind, l.area, i.LeadsTo); to >= 0 {
		item.LeadsTo = content.RoomID(l.defined[roomKind][to].id)
		l.portals[item.ID] = to
	}

	isWeapon := item.Slot == content.Weapon
	hasDamage := i.Damage != format.Span{}
	switch {
	case isWeapon && !hasDamage:
		at.Fail(name+" is a weapon with no damage", "add damage = [2, 5]")
	case hasDamage && !isWeapon && string(item.Slot) == i.Slot.Word:
		at.Warn(name+" has damage, but is no weapon", `give it slot = "weapon"`)
	case i.Slot == format.Choice{} && (i.Armor > 0 || len(i.Traits) > 0):
		at.Warn(name+" has armor or traits, but cannot be worn", `give it a slot, such as slot = "body"`)
	}
	l.checkLevel(i.Level, entry.Key, at)
	if item.Lid != nil && item.Holds == 0 {
		at.Fail(name+" has a lid or a lock, but is no container", "add holds = 10")
	}
	doesSomething := func(e format.Entry[format.Amount]) bool {
		return e.Key != ruleset.AllKey && e.Key != ruleset.SelfKey && item.Use[underscored(e.Key)] != 0
	}
	if item.Use != nil && !slices.ContainsFunc(i.Use, doesSomething) {
		example := "heal"
		if l.Rules.Actions.Get(example) == nil {
			example = "VALUE"
		}
		at.Warn("using "+name+" does nothing", "give it an effect, such as use."+example+" = 10")
	}
}

// itemUse returns the amount of each action that using an item does, or nil if the item has no use.
func (l linker) itemUse(written format.Table[format.Amount]) map[string]int {
	if written == nil {
		return nil
	}
	amounts := make(map[string]int)
	for _, entry := range written {
		if key := underscored(entry.Key); key == ruleset.AllKey || key == ruleset.SelfKey || l.Rules.Actions.Get(key) != nil {
			amounts[key] = int(entry.Value)
		} else {
			l.at(entry.Line).Warn("unknown key "+worldfile.Quote(entry.Key)+" is ignored", l.suggest(key, rules.Uses(l.Rules)))
		}
	}
	return amounts
}
