package realm

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/text"
)

func init() {
	Game.Add(game.Verb{
		Name: "take", Aliases: []string{"get", "grab", "pick", "loot"}, Args: "ITEM", Group: "Things", When: game.AfterFight, Do: verb(take).atLeisure,
		Help: "Picks something up. get all, get 2.key, get all.coin and get ITEM from CONTAINER work too.",
	}, game.Verb{
		Name: "drop", Args: "ITEM", Group: "Things", When: game.AfterFight, Do: verb(drop).atLeisure,
		Help: "Puts something on the floor, where anyone can take it.",
	}, game.Verb{
		Name: "put", Args: "ITEM in CONTAINER", Group: "Things", When: game.AfterFight, Do: verb(put).atLeisure,
		Help: "Puts something in a container that you carry, or that is here.",
	}, game.Verb{
		Name: "junk", Args: "ITEM", Group: "Things", When: game.AfterFight, Do: verb(junk).atLeisure,
		Help: "Destroys one thing from your pack, for good. It takes the thing's whole name.",
	})
}

// inSight is what a hero can see on the floor.
func inSight(z *game.Zone, rm *room) []game.Thing {
	if !isLit(z, rm) {
		return nil
	}
	return rm.things(z)
}

func inReach(z *game.Zone, h *game.Hero, rm *room) []game.Thing {
	return slices.Concat(inSight(z, rm), h.Pack, h.Worn)
}

// replace changes a thing in reach, where it is.
func (g *ground) replace(z *game.Zone, h *game.Hero, rm *room, old, changed game.Thing) {
	isHeld := slices.Contains(h.Pack, old) || slices.Contains(h.Worn, old)
	if i := rm.find(z, h, old); i >= 0 && (!isHeld || isLit(z, rm)) { // the light may be what has gone into it
		g.placed.count(old, -1)
		g.placed.count(changed, 1)
		rm.Floor[i].Thing = changed
		rm.disturb(z)
		return
	}
	for _, list := range []*[]game.Thing{&h.Pack, &h.Worn} {
		if i := slices.Index(*list, old); i >= 0 {
			*list = slices.Clone(*list)
			(*list)[i] = changed
			return
		}
	}
}

func containersInReach(z *game.Zone, h *game.Hero, rm *room) []game.Thing {
	return slices.DeleteFunc(inReach(z, h, rm), func(t game.Thing) bool { return h.Item(t).Holds == 0 && len(contents(t)) == 0 })
}

// containerNamed returns the open one that a hero names, and says why if there is none.
func containerNamed(z *game.Zone, h *game.Hero, rm *room, typed string) (game.Thing, bool) {
	thing, found := gear.Find(h, typed, containersInReach(z, h, rm))
	other, isThing := gear.Find(h, typed, inReach(z, h, rm))
	switch i := rm.find(z, h, thing); {
	case !found && (slices.Contains([]string{"corpse", "body"}, text.Fold(content.Bare(typed)))):
		z.Refuse(h, "There are no corpses: what a monster had falls to the floor. Type get all.")
	case !found && isThing:
		z.Refuse(h, the(h.Item(other).Name)+" is no container.")
	case !found:
		z.Refuse(h, unseen(z, rm, typed))
	case latchOf(thing) != content.Open && h.Item(thing).Lid != nil:
		z.Refuse(h, the(h.Item(thing).Name)+" is "+latchOf(thing).String()+".")
	case i >= 0 && rm.Floor[i].isAnothers(z, h):
		z.Refuse(h, notYours(h, thing))
	default:
		return thing, true
	}
	return thing, false
}

func unseen(z *game.Zone, rm *room, typed string) string {
	if !isLit(z, rm) {
		return tooDark
	}
	return "You see nothing called " + typed + " here."
}

func notYours(h *game.Hero, t game.Thing) string {
	return the(h.Item(t).Name) + " belongs for a minute to those who fought for it."
}

// known leaves out what has been edited away.
func known(z *game.Zone, things []game.Thing) []game.Thing {
	return slices.DeleteFunc(slices.Clone(things), func(t game.Thing) bool { return z.Catalog.Items[t.Kind] == nil })
}

func take(r *rules, z *game.Zone, h *game.Hero, typed string) {
	rm := r.room(z, h.Room)
	typed = strings.TrimSuffix(strings.TrimPrefix(typed, "up "), " up")
	name, from := game.CutPhrase(typed, "from", "in", "out")
	floor := inSight(z, rm)
	loose := slices.DeleteFunc(slices.Clone(floor), func(t game.Thing) bool { return h.Item(t).Fixed })
	named := gear.Match(h, typed, loose)
	if (typed == "" || typed == "it") && len(loose) == 1 {
		named = loose
	}
	fixed, isFixed := gear.Find(h, typed, floor)
	switch {
	case len(named) > 0:
		r.pickUp(z, h, rm, named)
	case from != "":
		if container, found := containerNamed(z, h, rm, strings.TrimPrefix(from, "of ")); found {
			r.takeOut(z, h, rm, name, container)
		}
	case r.takeFromAny(z, h, rm, typed):
	case typed == "":
		z.Refuse(h, "Take what?")
	case !isLit(z, rm):
		z.Refuse(h, tooDark)
	case game.ParseNoun(typed).IsAll():
		z.Refuse(h, "There is nothing like that here to take.")
	case isFixed:
		z.Refuse(h, the(h.Item(fixed).Name)+" cannot be moved.")
	case detailNamed(rm.Details, typed) != nil && rm.Program != nil: // which may have its own verb for it
		z.Refuse(h, "You can't take that as it is. Try look "+typed+".")
	case detailNamed(rm.Details, typed) != nil, rm.dwellerNamed(typed, anyCreature) != nil:
		z.Refuse(h, "You can't take that.")
	default:
		z.Refuse(h, unseen(z, rm, typed))
	}
}

// takeFromAny is for "get pearl" beside an open chest, and for "get all chest". It reports whether it has answered.
func (r *rules) takeFromAny(z *game.Zone, h *game.Hero, rm *room, typed string) bool {
	words := strings.Fields(typed)
	for _, container := range containersInReach(z, h, rm) {
		if latchOf(container) != content.Open || len(words) == 0 {
			continue
		}
		name, i := typed, rm.find(z, h, container)
		if _, isNamed := gear.Find(h, words[len(words)-1], []game.Thing{container}); isNamed && len(words) > 1 {
			name = strings.Join(words[:len(words)-1], " ")
		} else if i < 0 && game.ParseNoun(typed).IsAll() {
			continue // all is what lies here, and never the hero's own bag
		}
		if (i < 0 || !rm.Floor[i].isAnothers(z, h)) && len(gear.Match(h, name, known(z, contents(container)))) > 0 {
			r.takeOut(z, h, rm, name, container)
			return true
		}
	}
	return false
}

const packFull = "Your pack is full. Drop something, or put it in a container."

func hasRoomFor(h *game.Hero, t game.Thing) bool { return !h.IsLaden() || h.Item(t).Coins > 0 }

// stow puts a thing in a hero's pack, or its coins in their purse.
func stow(z *game.Zone, h *game.Hero, t game.Thing) {
	if worth := h.Item(t).Coins; worth > 0 {
		h.Gold += worth
		z.Show(h, Spoils{Coins: worth})
	} else {
		h.Pack = append(h.Pack, t)
	}
}

func (r *rules) pickUp(z *game.Zone, h *game.Hero, rm *room, things []game.Thing) {
	for _, thing := range things {
		i := rm.find(z, h, thing)
		if i < 0 { // a script has taken it
			continue
		} else if !hasRoomFor(h, thing) {
			z.Show(h, refusal(packFull))
			break
		} else if rm.Floor[i].isAnothers(z, h) {
			z.Show(h, refusal(notYours(h, thing)))
			continue
		} else if !mayHandle(z, h, rm, content.OnTake, thing, thing) {
			continue
		} else if i = rm.find(z, h, thing); i < 0 {
			continue
		}
		z.Changed()
		rm.disturb(z)
		z.ShowDeed(h.Room, h, nil, game.Deed{Act: "take", Who: h.Name, With: h.Item(thing).Name})
		stow(z, h, r.lift(rm, i))
	}
	z.Ask(h)
}

func (r *rules) takeOut(z *game.Zone, h *game.Hero, rm *room, name string, container game.Thing) {
	it := content.Definite(h.Item(container).Name)
	named := gear.Match(h, name, known(z, contents(container)))
	if len(named) == 0 {
		z.Refuse(h, "There is nothing like that in "+it+".")
		return
	}
	for _, thing := range named {
		if !hasRoomFor(h, thing) {
			z.Show(h, refusal(packFull))
			break
		} else if !mayHandle(z, h, rm, content.OnTake, thing, container) {
			continue
		}
		z.Changed()
		i := slices.Index(contents(container), thing)
		emptier := withContents(container, slices.Concat(contents(container)[:i], contents(container)[i+1:]))
		r.replace(z, h, rm, container, emptier)
		container = emptier
		what := content.Definite(h.Item(thing).Name) + " from " + it + "."
		z.ShowAll(h, Act{Hero: h.Name, Own: "You take " + what, Seen: "takes " + what})
		stow(z, h, moved(thing))
	}
	z.Ask(h)
}

// parting is gear.Parting, for a hero who may have named their money.
func parting(z *game.Zone, h *game.Hero, verb, typed string) []game.Thing {
	if isMoney(typed) && gear.Match(h, typed, slices.Concat(h.Pack, h.Worn)) == nil {
		z.Refuse(h, "Coins can only be spent, or given to a hero: give 10 coins to NAME.")
		return nil
	}
	return gear.Parting(z, h, verb, typed)
}

func isMoney(typed string) bool {
	words := strings.Fields(text.Fold(typed))
	return len(words) > 0 && slices.Contains([]string{"coin", "coins", "gold", "money"}, words[len(words)-1])
}

func drop(r *rules, z *game.Zone, h *game.Hero, typed string) {
	rm, things := r.room(z, h.Room), parting(z, h, "drop", typed)
	if len(things) == 0 || len(things) == 1 && !gear.MayPartWith(z, h, things[0]) {
		return
	}
	for _, thing := range things {
		if len(rm.Floor) >= content.MaxThings {
			z.Show(h, refusal(fmt.Sprintf("There is no room on this floor: it holds %d things.", content.MaxThings)))
			break
		} else if thing.Bound || !mayHandle(z, h, rm, content.OnDrop, thing, thing) {
			continue
		}
		z.Changed()
		h.Lose(thing)
		r.lay(rm, lying{Thing: thing})
		z.ShowAll(h, Act{Hero: h.Name, Own: "You drop " + content.Definite(h.Item(thing).Name) + ".", Seen: "drops " + h.Item(thing).Name + "."})
	}
	z.Ask(h)
}

func put(r *rules, z *game.Zone, h *game.Hero, typed string) {
	name, into := game.CutPhrase(typed, "in", "into", "inside")
	words := strings.Fields(typed)
	switch {
	case len(words) > 1 && words[0] == "on":
		gear.Wear(z, h, strings.Join(words[1:], " "))
		return
	case len(words) > 1 && words[0] == "down":
		drop(r, z, h, strings.Join(words[1:], " "))
		return
	case len(words) < 2:
		z.Refuse(h, "Type put ITEM in CONTAINER.")
		return
	case into == "":
		name, into = strings.Join(words[:len(words)-1], " "), words[len(words)-1]
	}
	rm := r.room(z, h.Room)
	container, found := containerNamed(z, h, rm, into)
	if !found {
		return
	}
	things := parting(z, h, "put", name)
	if len(things) > 1 {
		things = slices.DeleteFunc(things, func(t game.Thing) bool { return t.Bound || t == container })
	}
	if things == nil || len(things) == 1 && !gear.MayPartWith(z, h, things[0]) {
		return
	}
	item := h.Item(container)
	for _, thing := range things {
		fuller := withContents(container, append(contents(container), thing))
		if reason := overfills(item, fuller, thing == container); reason != "" {
			z.Show(h, refusal(reason))
			break
		}
		z.Changed()
		h.Lose(thing)
		r.replace(z, h, rm, container, fuller)
		container = fuller
		what := content.Definite(h.Item(thing).Name) + " in " + content.Definite(item.Name) + "."
		z.ShowAll(h, Act{Hero: h.Name, Own: "You put " + what, Seen: "puts " + what})
	}
	z.Ask(h)
}

// overfills says why a container could not be as full as that, if so. What is within other containers counts.
func overfills(item *content.Item, fuller game.Thing, withItself bool) string {
	switch things, depth := bulk(fuller); {
	case withItself:
		return the(item.Name) + " will not go inside itself."
	case things-1 > item.Holds:
		return the(item.Name) + " has no room for that: it holds " + text.Count(item.Holds, "thing", "things") + "."
	case depth > content.MaxNesting:
		return fmt.Sprintf("Containers go only %d deep.", content.MaxNesting)
	}
	return ""
}

func junk(_ *rules, z *game.Zone, h *game.Hero, typed string) {
	thing, found := gear.Choose(z, h, "junk", typed, h.Pack)
	switch name := content.Bare(h.Item(thing).Name); {
	case !found:
	case text.Fold(content.Bare(typed)) != text.Fold(name):
		z.Refuse(h, "That destroys it for good. To be sure, type junk "+name+".")
	case len(contents(thing)) > 0:
		z.Refuse(h, "Empty it first.")
	default:
		z.Changed()
		h.Lose(thing)
		z.Show(h, Note{"You destroy the " + name + "."})
		z.Ask(h)
	}
}
