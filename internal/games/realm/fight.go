package realm

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/orders"
	"catacomb/internal/text"
)

const (
	maxFighters = 12
	// grace is how long a hero who has just entered or died is left alone, if they stay where they are.
	grace = 10 * game.Second
	// An aggressive monster leaves alone a hero who is this many levels above it.
	awe = 8
	// deathToll is the percent of a hero's coins that it costs.
	deathToll = 10
)

func init() {
	Game.Add(game.Verb{
		Name: "assist", Args: "[NAME]", Group: "Fight", When: game.BetweenRounds, Do: verb(assist).anytime,
		Help: "Joins the fight in your room. Those of your group join yours by themselves.",
		Button: func(z *game.Zone, h *game.Hero) string {
			if h.Aloof && z.Fights.In(h.Room) != nil {
				return "Assist"
			}
			return ""
		},
	}, game.Verb{
		Name: "consider", Aliases: []string{"con"}, Args: "MONSTER", Group: "Fight", Do: verb(consider).anytime,
		Help: "Judges how a fight with a monster would go, and tells its habits.",
	})
}

func isHostile(kind *content.Creature) bool { return !kind.Peaceful }

func (r *rules) Confront(*game.Zone, *game.Hero, *game.Monster) {}

func (r *rules) Provoke(z *game.Zone, h *game.Hero, target string) bool {
	rm := r.room(z, h.Room)
	m := orders.Monster(z, h, target)
	if target == "" {
		m = z.Monsters.Front(h.Room)
	}
	if m != nil && rm.dwellerNamed(target, isHostile) == nil || m != nil && target == "" {
		return joinFight(z, h, rm, m)
	}
	if friend := orders.Friend(z, h, target); target != "" && friend != nil && rm.dwellerNamed(target, anyCreature) == nil {
		z.Refuse(h, "Heroes cannot fight each other.")
		return false
	}
	switch d := r.whom(z, h, "attack", target, isHostile); {
	case d == nil:
	case d.Creature().Peaceful:
		z.Refuse(h, the(d.Creature().Name)+" has done you no harm, and cannot be attacked.")
	case rm.Safe:
		z.Refuse(h, "Nobody fights here.")
	default:
		return joinFight(z, h, rm, d.Monster)
	}
	return false
}

// joinFight has a hero attack a monster, and brings in whoever would help either of them.
func joinFight(z *game.Zone, h *game.Hero, rm *room, m *game.Monster) bool {
	if h.Aloof && len(z.FightersIn(rm.ID)) >= maxFighters {
		z.Refuse(h, fmt.Sprintf("There is no room for you in that fight: it has %d heroes.", maxFighters))
		return false
	}
	z.ShowAll(h, Act{Hero: h.Name, Own: "You attack " + m.Name + ".", Seen: "attacks " + m.Name + "."})
	enlist(z, rm, m)
	engage(z, h, rm)
	h.Target = m.Number
	return true
}

// enlist brings a monster into the fight in its room, and with it those that assist.
func enlist(z *game.Zone, rm *room, m *game.Monster) {
	if m.Number != 0 {
		return
	}
	z.Monsters.Spawn(m, rm.ID)
	for _, d := range rm.dwellers {
		if kind := d.Creature(); kind.Assists && !kind.Peaceful && !d.isFighting() {
			z.Monsters.Spawn(d.Monster, rm.ID)
			z.ShowRoom(rm.ID, nil, Threat{text.Capitalize(d.Name) + " joins in!"})
		}
	}
	if fight := z.Fights.In(rm.ID); fight != nil {
		z.Reinforce(fight)
	}
}

// engage brings a hero into the fight, and with them those of their group who are here.
func engage(z *game.Zone, h *game.Hero, rm *room) {
	fighters := len(z.FightersIn(rm.ID))
	for _, other := range append([]*game.Hero{h}, z.Near(rm.ID)...) {
		if !other.Aloof || !game.Together(h, other) || fighters >= maxFighters {
			continue
		}
		if other != h {
			z.ShowAll(other, Act{Hero: other.Name, Own: "You join in beside " + h.Name + ".", Seen: "joins in."})
		}
		own(other).resting, own(other).route = false, nil
		z.Alter(other)
		z.Engage(other)
		fighters++
	}
	choosePace(z, z.Fights.In(rm.ID))
}

func choosePace(z *game.Zone, fight *game.Fight) {
	fighters := z.FightersIn(fight.Room)
	fight.Turns = len(fighters) == 1 && fighters[0].Patient
}

// ambush reports whether a room's aggressive monsters have set upon a hero.
func ambush(z *game.Zone, h *game.Hero, rm *room) (attacked bool) {
	if rm.Safe || z.Now < own(h).sparedUntil || isBuilding(z, h) {
		return false
	}
	for _, d := range rm.dwellers {
		kind := d.Creature()
		if !kind.Aggressive || kind.Peaceful || kind.Level+awe <= level(h) || len(z.FightersIn(rm.ID)) >= maxFighters {
			continue
		}
		if !attacked || !d.isFighting() {
			z.Show(h, Threat{text.Capitalize(d.Name) + " attacks you!"})
			z.ShowOthers(h, Stir{text.Capitalize(d.Name) + " attacks " + h.Name + "."})
		}
		enlist(z, rm, d.Monster)
		attacked = true
	}
	if attacked {
		engage(z, h, rm)
	}
	return attacked
}

// backUp reports whether a hero has walked in on their group's fight, and joined it.
func backUp(z *game.Zone, h *game.Hero, rm *room) bool {
	if z.Fights.In(rm.ID) == nil || z.Now < own(h).sparedUntil {
		return false
	}
	fighters := z.FightersIn(rm.ID)
	if len(fighters) >= maxFighters || !slices.ContainsFunc(fighters, func(other *game.Hero) bool { return game.Together(h, other) }) {
		return false
	}
	z.ShowAll(h, Act{Hero: h.Name, Own: "You join in.", Seen: "joins in."})
	engage(z, h, rm)
	return true
}

func assist(r *rules, z *game.Zone, h *game.Hero, _ string) {
	switch m := z.Monsters.Front(h.Room); {
	case !h.Aloof:
		z.Refuse(h, "You are in the fight already.")
	case m == nil:
		z.Refuse(h, "Nobody here is fighting.")
	default:
		z.Changed()
		joinFight(z, h, r.room(z, h.Room), m)
	}
}

// Retreat prefers the way that the hero came, and never leads to their death.
func (r *rules) Retreat(z *game.Zone, h *game.Hero) (way *content.Exit) {
	rm := r.rooms[h.Room]
	for i := range rm.Exits {
		exit := &rm.Exits[i]
		if rm.latch(exit) == content.Open && !exit.Room().Deadly && exit.To != h.Room && (exit.To == h.From || way == nil && !exit.Hidden) {
			way = exit
		}
	}
	return way
}

func (r *rules) dwellerOf(m *game.Monster) *dweller {
	dwellers := r.rooms[m.Room].dwellers
	if i := slices.IndexFunc(dwellers, func(d *dweller) bool { return d.Monster == m }); i >= 0 {
		return dwellers[i]
	}
	return nil // it was called to the fight
}

func (r *rules) Reward(z *game.Zone, m *game.Monster, victors []*game.Hero) {
	r.cueDeath(z, m, victors)
	r.shareSpoils(z, m, victors)
	for _, h := range victors {
		reach(z, h, content.Slay, m.Kind)
	}
}

// shareSpoils gives no experience or loot for a monster that was called, or its caller would be a mine.
func (r *rules) shareSpoils(z *game.Zone, m *game.Monster, victors []*game.Hero) {
	d, purse := r.dwellerOf(m), m.Gold+m.Stolen
	if d == nil && purse == 0 {
		return
	}
	var owners []game.HeroID
	for i, h := range victors {
		spoils := Spoils{Coins: (purse + len(victors) - 1 - i) / len(victors)}
		if d != nil {
			spoils.Experience = experienceFrom(m.Creature(), h, len(victors))
		}
		h.Kills, h.Gold, owners = h.Kills+1, h.Gold+spoils.Coins, append(owners, h.ID)
		z.Show(h, spoils)
		gain(z, h, spoils.Experience)
	}
	if d == nil {
		return
	}
	for _, thing := range r.remove(z, d) {
		r.lay(r.rooms[m.Room], lying{Thing: moved(thing), owners: owners, until: z.Now + claimFor})
		if item := z.Catalog.Items[thing.Kind]; item != nil {
			z.ShowRoom(m.Room, nil, Things{[]string{text.Capitalize(item.Name) + " falls to the floor."}})
		}
	}
}

// Lose lets a monster that runs get as far as the next room, where it can be hunted down.
func (r *rules) Lose(z *game.Zone, m *game.Monster, move content.Move) {
	d, rm := r.dwellerOf(m), r.rooms[m.Room]
	if d == nil {
		return
	} else if move != content.Run {
		r.remove(z, d)
		return
	}
	d.Monster = new(*m) // the kit is done with the one that it has
	d.Name, d.Number, d.Intent, d.Cornered = content.Definite(m.Creature().Name), 0, "", true
	exit := r.wayOut(z, d, rm)
	if exit == nil {
		announce(z, rm, text.Capitalize(d.Name)+" finds no way out, and cowers.")
		return
	}
	if r.moveDweller(z, d, rm, exit); z.Fights.In(exit.To) == nil {
		r.settle(z, r.rooms[exit.To])
	}
}

func (r *rules) FightOver(z *game.Zone, f *game.Fight, _, standing []*game.Hero) {
	z.Monsters = slices.DeleteFunc(z.Monsters, func(m *game.Monster) bool { return m.Room == f.Room })
	r.settle(z, r.rooms[f.Room])
	for _, h := range standing {
		if h.Leaving {
			z.Leave(h)
		} else {
			z.Ask(h)
		}
	}
}

// Fall costs coins and a walk, and never gear or a level. An empty killer is a deadly room.
func (r *rules) Fall(z *game.Zone, h *game.Hero, killer string) {
	death := Death{Hero: h.Name, Killer: killer, Coins: h.Gold * deathToll / 100}
	z.ShowAll(h, death)
	r.cueAll(z, r.rooms[h.Room].owners(nil), content.OnFall, h, nil)
	z.Alter(h)
	z.Interrupt(h)
	h.Gold, h.Health, own(h).route, own(h).sparedUntil = h.Gold-death.Coins, h.MaxHealth/2, nil, z.Now+grace
	r.stir(z, z.Layout.Start().ID)
	z.Put(h, z.Layout.Start().ID)
	if h.Leaving {
		z.Leave(h)
		return
	}
	r.Explore(z, h)
}

var verdicts = []struct {
	upTo  int // percent of the hero's health that plain attacks would cost
	words string
}{{3, "It would hardly scratch you."}, {35, "You should beat it."}, {70, "It would be a hard fight."}, {110, "It might well kill you."}}

func consider(r *rules, z *game.Zone, h *game.Hero, typed string) {
	if h.Aloof && !isLit(z, r.room(z, h.Room)) {
		z.Refuse(h, tooDark)
		return
	}
	d := r.whom(z, h, "consider", typed, isHostile)
	if d == nil {
		return
	}
	kind := d.Creature()
	if kind.Peaceful {
		z.Refuse(h, the(kind.Name)+" is peaceful, and cannot be attacked.")
		return
	}
	verdict, cost := "It would kill you.", 100*h.Toll(d.Monster)/h.Health
	for _, v := range slices.Backward(verdicts) {
		if cost <= v.upTo {
			verdict = v.words
		}
	}
	z.Show(h, Note{fmt.Sprintf("%s is level %d, with %d health. %s It %s.", the(kind.Name), kind.Level, d.Health, verdict, d.Habits())})
	z.Ask(h)
}
