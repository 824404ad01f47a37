package link

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
)

func (l linker) addItem(entry *format.Entry[format.Item]) {
	i := &entry.Value
	at := l.at(entry.Line)
	name := worldfile.Quote(entry.Key)
	item := &content.Item{
		ID: l.idOf(itemKind, entry.Key), Name: string(i.Name), Slot: choose(l, i.Slot, "slot", format.Slots),
		Damage: i.Damage, Armor: i.Armor, TraitsByName: l.traits(i.Traits), Use: (*content.Effect)(i.Use), Price: i.Price,
		RealmItem: content.RealmItem{
			Keywords: string(i.Keywords), Line: string(i.Line), Description: string(i.Description), Text: string(i.Text),
			Details: l.details(i.Details),
			Script:  string(i.Script), Program: l.script(i.Script, i.ScriptPosition, content.ScriptedItem, at),
			Sort: string(i.Sort), Coins: i.Coins, Charges: i.Charges,
			Level: i.Level, Fixed: i.Fixed, Light: i.Light, Holds: i.Holds, Lid: l.door(i.Lid, "lid", i.Lock, at),
		},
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
	if item.Lid != nil && item.Holds == 0 {
		at.Fail(name+" has a lid or a lock, but is no container", "add holds = 10")
	}
	if use := item.Use; use != nil && !use.Harms() && !use.Helps() && !use.Vanish {
		at.Warn("using "+name+" does nothing", "give it an effect, such as use.heal = 10")
	}
}

func (l linker) traits(written format.Table[format.Amount]) map[string]int {
	if len(written) == 0 {
		return nil
	}
	named := make(map[string]int)
	for _, entry := range written {
		if key := strings.ReplaceAll(entry.Key, "-", "_"); slices.Contains(format.Traits, key) {
			named[key] = int(entry.Value)
		} else {
			l.at(entry.Line).Fail("there is no trait "+worldfile.Quote(entry.Key), l.report.SuggestOneOf(key, format.Traits))
		}
	}
	return named
}
