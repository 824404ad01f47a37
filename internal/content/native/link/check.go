package link

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
)

// Check warns of the problems that a builder would otherwise learn of only from players.
func (r *Realm) Check() {
	r.checkPaths()
	r.checkDoors()
	r.checkProgress()
	r.checkShops()
	r.checkStart()
	r.checkLight()
	r.checkUse()
	r.checkMentions()
}

// checkMentions warns of each formula that asks about an item or a quest that the realm lacks, since its answer is always 0.
func (r *Realm) checkMentions() {
	for _, m := range r.report.Mentions {
		k := itemKind
		if m.Call == "stage" || m.Call == "finished" {
			k = questKind
		}
		areaID, key, _ := strings.Cut(m.ID, "/")
		area := r.areasByID[areaID]
		if area != nil && area.defines(k, key) {
			continue
		}
		fix := "add it, or correct the id"
		if number := r.guess(k, area, key); number >= 0 {
			fix = decode.DidYouMean(r.defined[k][number].id)
		}
		m.Warn(fmt.Sprintf("%s asks about the %s %s, which does not exist", m.Call, k, worldfile.Quote(m.ID)), fix)
	}
}

// checkShops warns of a shop that pays more than the cheapest shop charges, because a hero could then make coins without end.
// It cannot tell what a formula will give.
func (r *Realm) checkShops() {
	var cheapest *content.Shop
	for _, shop := range r.Shops {
		if len(shop.Sells) > 0 && shop.ChargesFormula == "" && (cheapest == nil || shop.Charges < cheapest.Charges) {
			cheapest = shop
		}
	}
	for i, shop := range r.Shops {
		if r.Rules.Heroes.HasMoney && cheapest != nil && shop.Buys && shop.PaysFormula == "" && shop.Pays > cheapest.Charges {
			buyer := worldfile.Quote(cmp.Or(shop.ID, shop.Keeper))
			seller := worldfile.Quote(cmp.Or(cheapest.ID, cheapest.Keeper))
			cause := fmt.Sprintf("endless coins: the shop %s pays %d%% of a price, more than the %d%% that %s charges",
				buyer, shop.Pays, cheapest.Charges, seller)
			r.shopPositions[i].Warn(cause, fmt.Sprintf("set pays below %d, or raise charges", cheapest.Charges))
		}
	}
}

func (r *Realm) checkStart() {
	start := &r.Rooms[r.Start]
	for _, spawn := range start.Monsters {
		if r.Monsters[spawn.Kind].Aggressive && !start.Safe && r.Rules.Fights != nil {
			cause := worldfile.Quote(spawn.Kind) + " attacks heroes as they start, and after every death"
			r.defined[roomKind][r.Start].Warn(cause, "move it, or give the room safe = true")
			return
		}
	}
}

func (r *Realm) checkLight() {
	if slices.ContainsFunc(r.defined[itemKind], func(def definition) bool { return def.used && r.Items[def.id].Light }) {
		return
	}
	if room := slices.IndexFunc(r.Rooms, func(r content.Room) bool { return r.Dark }); room >= 0 {
		r.defined[roomKind][room].Warn("the room is dark, and the realm has no light", "place or sell an item that has light = true")
	}
}

var quotedID = regexp.MustCompile(`["']([\pL\pM\pN_/-]+)["']`)

// checkUse warns of each monster and item that is never placed, unless a script names it.
func (r *Realm) checkUse() {
	scripted := make(map[string]bool)
	for _, script := range r.scripts {
		for _, found := range quotedID.FindAllStringSubmatch(script, -1) {
			scripted[format.FoldRef(found[1])] = true
		}
	}
	for _, unused := range []struct {
		kind kind
		fix  string
	}{{monsterKind, "add it to a room's monsters"}, {itemKind, "add it to a room's items, a monster's loot, a shop or a reward"}} {
		for _, def := range r.defined[unused.kind] {
			_, key, _ := strings.Cut(def.id, "/")
			if !def.used && !scripted[def.id] && !scripted[key] {
				def.Warn(fmt.Sprintf("the %s %s is never placed", unused.kind, worldfile.Quote(def.id)), unused.fix)
			}
		}
	}
}
