package realm

import (
	"encoding/json"
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/verbs"
)

const (
	suspensionKey = "suspension"
	// suspensionLife is how long after a stop a hero can go on where they were. It allows for a slow migration.
	suspensionLife = 5 * game.Minute
)

// A suspension has what the heroes of a realm were doing when its server stopped around them. It holds no thing and no coin of theirs,
// so losing it loses nothing but a fight. It is stored once, and is deleted when the realm is next opened.
type suspension struct {
	At     game.Tick                          `json:"at"`
	Heroes map[game.HeroID]suspendedHero      `json:"heroes"`
	Fights map[content.RoomID]*suspendedFight `json:"fights,omitempty"`

	change []game.Change
}

type suspendedHero struct {
	Health  int            `json:"health"`
	Stats   ruleset.Stats  `json:"stats,omitzero"`
	Resting bool           `json:"resting,omitempty"`
	From    content.RoomID `json:"from,omitempty"`
	Route   []string       `json:"route,omitempty"`
	Testing bool           `json:"testing,omitempty"`
	// Group has the hero's leader and then the followers. It is empty if the hero is in no group.
	Group       []game.HeroID `json:"group,omitempty"`
	SparedUntil game.Tick     `json:"spared_until,omitempty"`
	TruceUntil  game.Tick     `json:"truce_until,omitempty"`

	IsFighting bool       `json:"fighting,omitempty"`
	Order      game.Order `json:"order,omitzero"`
	Target     int        `json:"target,omitempty"`
	HasActed   bool       `json:"has_acted,omitempty"`
	UsePending bool       `json:"use_pending,omitempty"`
}

type suspendedFight struct {
	game.Fight
	Monsters []suspendedMonster `json:"monsters"`
}

type suspendedMonster struct {
	game.Monster
	// IsCalled marks a monster that exists only in the fight.
	IsCalled   bool `json:"called,omitempty"`
	IsCornered bool `json:"cornered,omitempty"`
}

func decodeSuspension(records map[string][]byte) (suspension, error) {
	data, found := records[suspensionKey]
	if !found {
		return suspension{}, nil
	}
	s := suspension{change: []game.Change{{Key: suspensionKey}}}
	if err := json.Unmarshal(data, &s); err != nil {
		return suspension{change: s.change}, fmt.Errorf("%s: %w", suspensionKey, err)
	}
	return s, nil
}

func (s *suspension) takeChanges() []game.Change {
	change := s.change
	s.change = nil
	return change
}

// record has the realm's heroes saved as they are, with their fights and with all that they can see.
func (s *suspension) record(r *actions.Realm) {
	record := &suspension{At: r.Now, Heroes: make(map[game.HeroID]suspendedHero), Fights: make(map[content.RoomID]*suspendedFight)}
	for _, h := range r.Heroes {
		if h.Away {
			continue
		}
		r.HeroChanged(h)
		record.Heroes[h.ID] = suspendHero(r, h)
		room := r.Peek(h.Room)
		r.MarkChanged(room)
		for _, m := range room.Monsters {
			r.MarkChanged(m.SpawnPoint.Home)
		}
	}
	for _, fight := range r.Fights {
		saved := &suspendedFight{Fight: *fight}
		for _, m := range r.Monsters.In(fight.Room) {
			isCalled := r.Peek(fight.Room).MonsterFor(m) == nil
			saved.Monsters = append(saved.Monsters, suspendedMonster{Monster: *m, IsCalled: isCalled, IsCornered: m.Cornered})
		}
		record.Fights[fight.Room] = saved
	}
	if len(record.Heroes) > 0 {
		s.change = []game.Change{{Key: suspensionKey, Record: record}}
	}
}

func suspendHero(r *actions.Realm, h *game.Hero) suspendedHero {
	c := state.Of(h)
	saved := suspendedHero{
		Health: h.Health, Stats: h.Stats, Resting: h.Resting, From: h.From, Route: c.Route, Testing: c.Testing,
		SparedUntil: c.SparedUntil, TruceUntil: c.TruceUntil,
		IsFighting: state.IsFighting(h), Order: h.Order, Target: h.Target, HasActed: h.HasActed, UsePending: c.UsePending,
	}
	if members := r.Group(h); len(members) > 1 {
		for _, member := range members {
			saved.Group = append(saved.Group, member.ID)
		}
	}
	return saved
}

// resume implements game.Persistence. Nobody is shown anything, and no script is run, because as far as the story goes the hero never left.
func resume(z *game.Zone, h *game.Hero) bool {
	rules := z.Rules.(*rules)
	r := rules.realm
	s := &rules.suspension
	saved, found := s.Heroes[h.ID]
	c := state.Of(h)
	// A hero with notices has been rolled back since, so the suspension's stats are out of date.
	if !found || r.Now > s.At+suspensionLife || c.IsNew || c.IsDisplaced || c.FormerCalling != "" || c.Notices != nil {
		return false
	}
	delete(s.Heroes, h.ID)
	h.Health = saved.Health
	h.Stats = saved.Stats
	h.Resting = saved.Resting
	h.From = saved.From
	h.Recalculate(z)
	c.Testing = saved.Testing
	c.SparedUntil = saved.SparedUntil
	c.TruceUntil = saved.TruceUntil
	room := actions.Resume(r, h)
	rules.triggers.Start()
	rejoinGroup(r, h, saved.Group)
	if saved.Route != nil {
		c.Route = saved.Route
		r.Timers.Schedule(game.Timer{At: r.Now + game.Second, Kind: verbs.WalkTimer, Hero: h.ID})
	}
	if fight := s.Fights[h.Room]; saved.IsFighting && fight != nil && fight.resume(r, room, h) {
		rejoinFight(h, saved)
	} else {
		h.EndFightEffects()
	}
	return true
}

// rejoinGroup has the members of a hero's group who are back follow their leader, if the leader is back too.
func rejoinGroup(r *actions.Realm, h *game.Hero, group []game.HeroID) {
	if len(group) == 0 {
		return
	}
	leader := r.Hero(group[0])
	if leader == nil || leader.Leader != 0 {
		return
	}
	for _, id := range group[1:] {
		if follower := r.Hero(id); follower != nil && (h == leader || h == follower) && len(r.Group(follower)) == 1 {
			follower.Leader = leader.ID
		}
	}
}

// rejoinFight drops an order whose skill or item the realm may have lost in the restart.
func rejoinFight(h *game.Hero, saved suspendedHero) {
	h.Noncombatant = false
	h.Target = saved.Target
	h.HasActed = saved.HasActed
	order := saved.Order
	lacksSkill := !slices.ContainsFunc(h.Skills(), func(skill *ruleset.Skill) bool { return skill.ID == order.With })
	lacksItem := len(state.HeldOfKind(h, order.With)) == 0
	if order.Kind == game.UseSkill && lacksSkill || order.Kind == game.UseItem && lacksItem {
		return
	}
	h.Order = order
	state.Of(h).UsePending = saved.UsePending
}

// resume starts the fight again for the first of its heroes to come back, and reports whether it is going on.
// Until a monster's own victim is back, it aims at that first hero.
func (f *suspendedFight) resume(r *actions.Realm, room *state.Room, h *game.Hero) bool {
	fight := r.Fights.In(room.ID)
	if fight == nil && f.Room != "" {
		fight = f.restart(r, room, h)
	}
	// A fight is started again only once, or its monsters could be slain twice.
	f.Room = ""
	for _, m := range r.Monsters.In(room.ID) {
		if slices.ContainsFunc(f.Monsters, func(saved suspendedMonster) bool { return saved.Number == m.Number && saved.Aim == h.ID }) {
			m.Aim = h.ID
		}
	}
	return fight != nil
}

func (f *suspendedFight) restart(r *actions.Realm, room *state.Room, first *game.Hero) *game.Fight {
	needsIntents := false
	for _, saved := range f.Monsters {
		m := saved.fighter(r, room)
		if m == nil {
			continue
		}
		if saved.Aim != 0 {
			m.Aim = first.ID
		}
		if saved.Intent != "" && r.Catalog.Rules.Skills.Get(saved.Intent) == nil {
			m.Intent = ""
			needsIntents = true
		}
		r.Monsters = append(r.Monsters, m)
	}
	if r.Monsters.Front(room.ID) == nil {
		return nil
	}
	fight := new(f.Fight)
	r.Fights = append(r.Fights, fight)
	if needsIntents {
		first.Noncombatant = false
		combat.Reinforce(r.Zone, fight)
	}
	return fight
}

// fighter returns the monster as it was in its fight, or nil if an edit has removed it or the rules no longer have fights.
func (saved *suspendedMonster) fighter(r *actions.Realm, room *state.Room) *game.Monster {
	kind := r.Catalog.Monsters[saved.Kind]
	i := slices.IndexFunc(room.Monsters, func(m *state.Monster) bool { return m.ID == saved.ID })
	if kind == nil || i < 0 && !saved.IsCalled || r.Catalog.Rules.Fights == nil {
		return nil
	}
	m := game.NewMonster(kind, saved.PartyBonus, saved.Dice)
	m.ID = saved.ID
	m.Room = room.ID
	m.Name = saved.Name
	m.Number = saved.Number
	m.Health = saved.Health
	m.MaxHealth = saved.MaxHealth
	m.Gold = saved.Gold
	m.Stolen = saved.Stolen
	m.MoveCount = saved.MoveCount
	m.Intent = saved.Intent
	m.Cornered = saved.IsCornered
	m.Stats = saved.Stats
	m.FitStats(r.Zone)
	if !saved.IsCalled {
		room.Monsters[i].Monster = m
	}
	return m
}
