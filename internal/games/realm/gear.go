package realm

import (
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/text"
)

func init() {
	for _, v := range gear.Verbs {
		if v.When == game.Anytime { // the rest are the realm's own
			v.Group = strings.Replace(v.Group, "Gear", "Things", 1)
			Game.Add(v)
		}
	}
	Game.Add(game.Verb{
		Name: "wear", Aliases: []string{"wield", "equip", "hold"}, Args: "ITEM", Group: "Things", When: game.AfterFight, Do: verb(wear).atLeisure,
		Help: "Puts on something from your pack, in place of what was there. wear all fills the empty places.",
	}, game.Verb{
		Name: "remove", Aliases: []string{"unwield", "unequip"}, Args: "ITEM", Group: "Things", When: game.AfterFight, Do: verb(takeOff).atLeisure,
		Help: "Takes something off, and puts it in your pack.",
	}, game.Verb{
		Name: "give", Args: "ITEM to NAME", Group: "Things", When: game.AfterFight, Do: verb(give).atLeisure,
		Help: "Gives something to a hero, or to whoever has asked for it. give 10 coins to NAME gives money.",
	})
}

func wear(_ *rules, z *game.Zone, h *game.Hero, typed string) {
	if !game.ParseNoun(typed).IsAll() {
		gear.Wear(z, h, typed)
		return
	}
	wore := false
	for _, thing := range slices.Clone(gear.Match(h, typed, h.Pack)) {
		if item := h.Item(thing); len(h.WornIn(item.Slot)) < item.Slot.Holds() && item.Level <= level(h) {
			z.Changed()
			h.Lose(thing)
			gear.Don(z, h, thing)
			wore = true
		}
	}
	if !wore {
		z.Show(h, refusal("You have nothing for any empty place. Name one thing, to swap it for what you have on."))
	}
	z.Ask(h)
}

func takeOff(_ *rules, z *game.Zone, h *game.Hero, typed string) {
	things := slices.Clone(gear.Match(h, typed, h.Worn))
	if len(things) == 0 {
		z.Show(h, refusal("You have nothing like that on. Type equipment to see what you do."))
	}
	for _, thing := range things {
		if h.IsLaden() {
			z.Show(h, refusal(packFull))
			break
		}
		z.Changed()
		i := slices.Index(h.Worn, thing)
		h.Worn, h.Pack = slices.Concat(h.Worn[:i], h.Worn[i+1:]), append(h.Pack, thing)
		h.Outfit(z.Catalog)
		z.ShowDeed(h.Room, h, nil, game.Deed{Act: "remove", Who: h.Name, With: h.Item(thing).Name})
	}
	z.Ask(h)
}

func give(r *rules, z *game.Zone, h *game.Hero, typed string) {
	rm, words := r.room(z, h.Room), strings.Fields(typed)
	name, whom := game.CutPhrase(typed, "to")
	readings := [][2]string{{name, whom}}
	if whom == "" && len(words) > 1 {
		last := len(words) - 1
		readings = [][2]string{{strings.Join(words[:last], " "), words[last]}, {strings.Join(words[1:], " "), words[0]}}
	}
	others := slices.DeleteFunc(z.HeroesIn(h.Room), func(other *game.Hero) bool { return other == h })
	for _, reading := range readings {
		name, whom := reading[0], reading[1]
		friend, d := game.Named(others, whom), rm.dwellerNamed(whom, anyCreature)
		switch {
		case whom == "":
		case friend != nil && (d == nil || text.Fold(friend.Name) == text.Fold(whom)):
			giveToHero(z, h, friend, name)
			return
		case d != nil:
			giveToDweller(z, h, d, name)
			return
		}
	}
	if whom != "" {
		z.Refuse(h, "You see nobody called "+whom+" here.")
		return
	}
	z.Refuse(h, "Type give ITEM to NAME, for someone in your room.")
}

func giveToHero(z *game.Zone, h, friend *game.Hero, name string) {
	number, unit := text.CutWord(text.Fold(name))
	amount, err := strconv.Atoi(number)
	if number == "all" && unit != "" {
		amount, err = h.Gold, nil
	}
	switch {
	case err != nil || unit != "" && !isMoney(unit):
		if things := parting(z, h, "give", name); things == nil {
			return
		} else if things = mayGive(z, h, friend, things); things != nil {
			gear.Give(z, h, friend, things)
		}
	case amount < 1 || amount > h.Gold:
		z.Refuse(h, "You have "+coins(h.Gold)+" to give.")
	default:
		h.Gold, friend.Gold = h.Gold-amount, friend.Gold+amount
		z.SaveFirst(h)
		z.SaveFirst(friend)
		z.ShowDeed(h.Room, h, friend, game.Deed{Act: "give", Who: h.Name, Whom: friend.Name, With: coins(amount)})
		z.Ask(h)
	}
}

// giveToDweller loses nothing: a monster takes only what a quest has it waiting for, or a script takes.
func giveToDweller(z *game.Zone, h *game.Hero, d *dweller, name string) {
	things := parting(z, h, "give", name)
	if things == nil {
		return
	}
	thing := things[0]
	wants := func(s content.Stage) bool { return s.Target == thing.Kind && s.To == d.Kind }
	rm := rulesOf(z).room(z, h.Room)
	switch scripts := handle(z, h, rm, []owner{d.owner()}, content.OnGive, thing.Kind, thing); {
	case scripts.refused:
		askUnlessAsked(z, h, rm)
	case slices.ContainsFunc(z.Layout.Realm.Quests, func(q *content.Quest) bool {
		p := progressIn(h, q)
		return p != nil && !p.Done && wants(p.stage(q)) || p == nil && q.Giver == d.Kind && mayStart(h, q) && wants(q.Stages[0])
	}):
		discussQuests(z, h, d.Creature())
		z.Ask(h)
	case scripts.acted:
		z.Ask(h)
	default:
		z.Refuse(h, the(d.Creature().Name)+" has no use for "+content.Definite(h.Item(thing).Name)+", so you keep it.")
	}
}

// useInPlace is for a thing that a hero names and does not have. It reports whether it has answered.
func useInPlace(z *game.Zone, h *game.Hero, rm *room, typed string) bool {
	name, _ := game.CutPhrase(strings.TrimPrefix(typed, "from "), "on", "at")
	if _, isHeld := gear.Find(h, name, slices.Concat(h.Pack, h.Worn)); isHeld || !h.Aloof {
		return false
	}
	floor := inSight(z, rm)
	thing, found := gear.Find(h, name, floor)
	if i := slices.IndexFunc(floor, func(t game.Thing) bool { return h.Item(t).Sort == "fountain" }); i >= 0 && (name == "" || name == "water") {
		thing, found = floor[i], true
	}
	switch item, it := h.Item(thing), content.Definite(h.Item(thing).Name); {
	case !found:
		return false
	case item.Sort == "fountain":
		z.ShowAll(h, Act{Hero: h.Name, Own: "You drink from " + it + ". Nobody goes thirsty here, but it is pleasant.", Seen: "drinks from " + it + "."})
		z.Ask(h)
	case item.Fixed:
		z.Refuse(h, the(item.Name)+" has no use by itself.")
	default:
		z.Refuse(h, "Take "+it+" first.")
	}
	return true
}
