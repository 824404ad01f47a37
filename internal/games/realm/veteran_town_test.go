package realm

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

// These are the numbers of the rooms that every stock town has.
const (
	fountain     = 3005
	bakery       = 3009
	generalStore = 3010
	weaponShop   = 3011
	armoury      = 3020
)

var guilds = map[string]int{"mage": 3019, "cleric": 3002, "thief": 3029, "warrior": 3023}

func (v *veteran) needsTown() bool {
	isInNeed := v.isUnder("hungry") || v.isUnder("thirsty") || v.missing() != nil
	return v.shoppedAt != state.Level(v.h) || isInNeed && v.Now-v.shoppedOn > 15*game.Minute
}

func (v *veteran) visitTown() {
	v.shoppedAt = state.Level(v.h)
	v.do("recall")
	if v.walkTo(guilds[v.h.Calling]) {
		v.practise()
	}
	if v.walkTo(bakery) {
		for range 3 {
			v.buyBest(func(item *content.Item) int { return item.Use["food"] * max(0, 3-v.count(isFood)) })
		}
	}
	if v.h.Gold > 100 && v.walkTo(generalStore) {
		v.buyBest(func(item *content.Item) int {
			if !item.Light || v.count(isLight) > 1 {
				return 0
			}
			return item.Charges
		})
	}
	for _, shop := range []int{weaponShop, armoury} {
		if v.h.Gold > 100 && v.walkTo(shop) {
			for i := 0; i < 8 && v.buyBest(v.improvement); i++ {
				v.sortPack()
			}
		}
	}
	if v.walkTo(fountain) {
		for i := 0; i < 3 && v.value("thirst") <= 20; i++ {
			v.do("use fountain")
		}
	}
	v.sortPack()
	v.shoppedOn = v.Now
}

// walkTo goes to a room by the shortest way, and reports whether it got there.
func (v *veteran) walkTo(number int) bool {
	goal := v.r.Layout.Realm.RoomByNumber(number)
	for steps := 0; steps < 30 && v.h.Room != goal.ID; steps++ {
		if v.value("movement") < 5 || v.value("position") < 8 {
			v.recover()
		}
		exit := firstStep(v.r.Layout.Room(v.h.Room), goal)
		if exit == nil {
			break
		}
		v.step(exit)
	}
	return v.h.Room == goal.ID
}

func firstStep(from, goal *content.Room) *content.Exit {
	first := map[*content.Room]*content.Exit{from: nil}
	for queue := []*content.Room{from}; len(queue) > 0 && first[goal] == nil; queue = queue[1:] {
		for i := range queue[0].Exits {
			exit := &queue[0].Exits[i]
			if _, isSeen := first[exit.Room()]; isSeen || exit.Room().Deadly {
				continue
			}
			first[exit.Room()] = first[queue[0]]
			if queue[0] == from {
				first[exit.Room()] = exit
			}
			queue = append(queue, exit.Room())
		}
	}
	return first[goal]
}

func (v *veteran) practise() {
	for _, id := range favourites {
		skill := v.r.Catalog.Rules.Skills.Get(id)
		for i := 0; i < 8 && skill != nil && v.h.Knows(skill) && v.h.Stats.Proficiency(skill) < 80 && v.value("practices") > 0; i++ {
			v.do("practice " + skill.Name)
		}
	}
}

// buyBest buys the listed ware of the most worth that the veteran can afford, and reports whether it did.
func (v *veteran) buyBest(worth func(*content.Item) int) bool {
	v.do("list")
	wares := slices.DeleteFunc(v.r.Wares(v.h, v.r.Peek(v.h.Room), state.MaxWares), func(w state.Ware) bool {
		return w.Price > v.h.Gold || worth(v.h.Item(w.Thing)) <= 0 || v.shunnedAt[w.Kind] != 0
	})
	if len(wares) == 0 {
		return false
	}
	best := slices.MaxFunc(wares, func(a, b state.Ware) int { return worth(v.h.Item(a.Thing)) - worth(v.h.Item(b.Thing)) })
	gold := v.h.Gold
	v.do("buy " + best.ID.Ref())
	return v.h.Gold < gold
}

func isFood(item *content.Item) bool  { return item.Use["food"] > 0 && item.Values["tainted"] == 0 }
func isLight(item *content.Item) bool { return item.Light }

func (v *veteran) count(fits func(*content.Item) bool) (n int) {
	for _, t := range state.Held(v.h) {
		if fits(v.h.Item(t)) {
			n++
		}
	}
	return n
}

// merit rates a weapon or a piece of armour by the figures that looking at it shows.
func (v *veteran) merit(item *content.Item) int {
	merit := item.Damage[0] + item.Damage[1] + item.Armor + 2*item.Traits["damroll"] + item.Traits["hitroll"] - item.Traits["armor_class"]
	if v.h.Calling == "thief" {
		merit += 3 * item.Values["piercing"]
	}
	return merit
}

// improvement is how much better an item is than what it would replace.
func (v *veteran) improvement(item *content.Item) int {
	if item.Slot == "" || item.Light || item.Values["cursed"] != 0 || item.Level > state.Level(v.h) {
		return 0
	}
	if worn := v.h.WornIn(item.Slot); len(worn) > 0 && len(worn) >= v.h.SlotCapacity(item.Slot) {
		return v.merit(item) - v.merit(v.h.Item(worn[0]))
	}
	return v.merit(item)
}

// sortPack wears what is better, keeps some food and a spare light, and drops the rest.
func (v *veteran) sortPack() {
	for _, t := range v.h.Pack {
		item := v.h.Item(t)
		if v.improvement(item) > 0 || item.Light && !t.IsSpent(item) && !v.hasLight() {
			v.do("wear " + t.ID.Ref())
			if _, isWorn := state.Find(v.h.Worn, t.ID); !isWorn {
				v.shunnedAt[t.Kind] = state.Level(v.h)
			}
		}
	}
	for _, t := range v.h.Pack {
		item := v.h.Item(t)
		isKept := isFood(item) && v.count(isFood) <= 4 || item.Light && !t.IsSpent(item) && v.count(isLight) <= 2
		if !isKept && !t.Bound {
			v.do("drop " + t.ID.Ref())
		}
	}
}

func (v *veteran) hasLight() bool {
	return slices.ContainsFunc(v.h.Worn, func(t game.Thing) bool { return v.h.Item(t).Light && !t.IsSpent(v.h.Item(t)) })
}

func (v *veteran) keepFed() {
	i := slices.IndexFunc(v.h.Pack, func(t game.Thing) bool { return isFood(v.h.Item(t)) })
	if i >= 0 && v.value("hunger") < 12 && !v.isUnder("asleep") {
		v.do("use " + v.h.Pack[i].ID.Ref())
	}
}
