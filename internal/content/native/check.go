package native

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"catacomb/internal/content"
)

// Check warns of what a builder would otherwise only learn from players.
func (d *Realm) Check() {
	d.checkPaths()
	d.checkDoors()
	d.checkProgress()
	d.checkShops()
	d.checkStart()
	d.checkLight()
	d.checkUse()
}

// checkShops compares each buyer with the cheapest seller, between whom a hero could make coins without end.
func (d *Realm) checkShops() {
	var cheapest *content.Shop
	for _, shop := range d.Shops {
		if len(shop.Sells) > 0 && (cheapest == nil || shop.Charges < cheapest.Charges) {
			cheapest = shop
		}
	}
	for i, shop := range d.Shops {
		if cheapest != nil && shop.Buys && shop.Pays > cheapest.Charges {
			cause := fmt.Sprintf("endless coins: the shop %s pays %d%% of a price, more than the %d%% that %s charges",
				quote(cmp.Or(shop.ID, shop.Keeper)), shop.Pays, cheapest.Charges, quote(cmp.Or(cheapest.ID, cheapest.Keeper)))
			d.shopPositions[i].Warn(cause, fmt.Sprintf("set pays below %d, or raise charges", cheapest.Charges))
		}
	}
}

func (d *Realm) checkStart() {
	start := &d.Rooms[d.Start]
	for _, spawn := range start.Monsters {
		if d.Monsters[spawn.Kind].Aggressive && !start.Safe {
			d.defined[roomKind][d.Start].Warn(quote(spawn.Kind)+" attacks heroes as they start, and after every death", "move it, or give the room safe = true")
			return
		}
	}
}

func (d *Realm) checkLight() {
	if slices.ContainsFunc(d.defined[itemKind], func(def definition) bool { return def.used && d.Items[def.id].Light }) {
		return
	}
	if room := slices.IndexFunc(d.Rooms, func(r content.Room) bool { return r.Dark }); room >= 0 {
		d.defined[roomKind][room].Warn("the room is dark, and the realm has no light", "place or sell an item that has light = true")
	}
}

var quotedID = regexp.MustCompile(`["']([\pL\pM\pN_/-]+)["']`)

// checkUse finds kinds of which there is never a copy. Any that a script names are let be.
func (d *Realm) checkUse() {
	scripted := make(map[string]bool)
	for _, script := range d.scripts {
		for _, found := range quotedID.FindAllStringSubmatch(script, -1) {
			scripted[FoldRef(found[1])] = true
		}
	}
	for _, unused := range []struct {
		kind kind
		fix  string
	}{{monsterKind, "add it to a room's monsters"}, {itemKind, "add it to a room's items, a monster's loot, a shop or a reward"}} {
		for _, def := range d.defined[unused.kind] {
			if _, key, _ := strings.Cut(def.id, "/"); !def.used && !scripted[def.id] && !scripted[key] {
				def.Warn(fmt.Sprintf("the %s %s is never placed", unused.kind, quote(def.id)), unused.fix)
			}
		}
	}
}
