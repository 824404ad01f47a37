package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/text"
)

// A group is a leader and the heroes of the same zone who follow them. A follower has no followers.

func init() {
	event.Register[Following](event.Type{Name: "follow", Reach: event.Present})
	event.Register[Followed](event.Type{Name: "followed", Tone: event.Quiet})
	event.Register[Roll](event.Type{Name: "roll", Reach: event.Present})
	event.Register[GroupSaid](event.Type{Name: "gsay", Tone: event.Speech, Reach: event.Present})
}

var groupVerbs = []Verb{{
	Name: string(Follow), Args: "NAME", Group: "Friends", When: BetweenRounds, Do: follow,
	Help: "Joins the group of a hero in this game, and goes where they go: each step from your room, and each game that they start.",
}, {
	Name: string(Unfollow), Group: "Friends", When: BetweenRounds, Do: func(z *Zone, h *Hero, _ string) { follow(z, h, "") },
	Help: "Leaves the group that you follow.",
}, {
	Name: "group", Args: "[drop NAME]", Group: "Friends", Do: group,
	Help: "Lists your group, with each one's health and place. Its leader can drop a follower.",
}, {
	Name: "gsay", Aliases: []string{"gt", "gtell"}, Args: "TEXT", Group: "Talk", Takes: Speech, Do: groupSay,
	Help: "Speaks to your group, wherever in this game they are.",
}}

// MaxGroup is how many heroes one holds.
const MaxGroup = 32

const noGroup = "You are in no group. Type follow and the name of a hero in this game, or have them follow you."

// Named returns the hero among some whom a player means, or nil.
func Named(heroes []*Hero, typed string) *Hero {
	if named := Match(ParseNoun(typed), heroes, func(h *Hero) (string, string) { return h.Name, h.Name }); len(named) == 1 && typed != "" {
		return named[0]
	}
	return nil
}

// Group returns a hero's group, leader first. One who is in none is alone in it.
func (p *Party) Group(h *Hero) []*Hero {
	if h.Leader != 0 {
		h = p.Hero(h.Leader)
	}
	members := []*Hero{h}
	for _, other := range p.Heroes {
		if other.Leader == h.ID {
			members = append(members, other)
		}
	}
	return members
}

// passLead gives a leader's followers to the first of them.
func (p *Party) passLead(h *Hero) {
	var heir HeroID
	for _, other := range p.Heroes {
		if other.Leader == h.ID {
			if other.Leader = heir; heir == 0 {
				heir = other.ID
			}
		}
	}
}

func follow(z *Zone, h *Hero, name string) {
	leader := Named(z.Heroes, name)
	switch stops := name == "" || leader == h || leader == nil && slices.Contains([]string{"me", "self", "none", "nobody", "off"}, text.Fold(name)); {
	case stops && h.Leader == 0:
		z.Refuse(h, "You are following nobody. Type follow NAME to start.")
	case stops:
		z.unfollow(h)
		z.Ask(h)
	case leader == nil:
		z.Refuse(h, "Nobody called "+name+" is in this game. Type who, and join NAME to go to theirs.")
	case len(z.Group(leader))+len(z.Group(h)) > MaxGroup && z.Group(leader)[0] != z.Group(h)[0]:
		z.Refuse(h, fmt.Sprintf("A group holds at most %d heroes.", MaxGroup))
	default:
		z.Follow(h, leader)
		z.Ask(h)
	}
}

// Follow puts a hero, and any who follow them, in another's group. To follow one's own follower gives them the lead.
func (z *Zone) Follow(h, leader *Hero) {
	z.Changed()
	if leader.Leader == h.ID {
		leader.Leader = 0
	}
	leader = z.Group(leader)[0]
	for _, other := range z.Heroes {
		if other == h || other.Leader == h.ID {
			other.Leader = leader.ID
			z.Show(other, Following{Hero: other.Name, Leader: leader.Name})
			z.ShowAs(leader, event.Target, Following{Hero: other.Name, Leader: leader.Name})
		}
	}
}

func (z *Zone) unfollow(h *Hero) {
	z.Changed()
	leader := z.Hero(h.Leader)
	h.Leader = 0
	z.Show(h, Following{Hero: h.Name, Leader: leader.Name, Stops: true})
	z.ShowAs(leader, event.Target, Following{Hero: h.Name, Leader: leader.Name, Stops: true})
}

func group(z *Zone, h *Hero, rest string) {
	members := z.Group(h)
	word, name := text.CutWord(rest)
	switch dropped := Named(members[1:], name); {
	case len(members) == 1:
		z.Refuse(h, noGroup)
		return
	case word == "":
		z.Show(h, z.roll(members, h))
	case h.Leader == 0 && dropped != nil && text.Fold(word) == "drop":
		z.unfollow(dropped)
	default:
		z.Refuse(h, "Type group to list yours. A hero joins it by typing follow, and its leader can type group drop NAME.")
		return
	}
	z.Ask(h)
}

func (z *Zone) roll(members []*Hero, reader *Hero) (roll Roll) {
	for _, m := range members {
		roll.Members = append(roll.Members, z.Member(m, reader))
	}
	return roll
}

// Together reports whether two heroes are of one group.
func Together(a, b *Hero) bool { return cmp.Or(a.Leader, a.ID) == cmp.Or(b.Leader, b.ID) }

// Member reports on one hero to another.
func (z *Zone) Member(h, reader *Hero) Member {
	place := "here"
	if room := z.Layout.Room(h.Room); h.Room != reader.Room {
		place = "at " + cmp.Or(room.Name, string(room.ID))
	}
	return Member{h.Name, h.Health, h.MaxHealth, place, h.Away}
}

func groupSay(z *Zone, h *Hero, words string) {
	members := z.Group(h)
	if len(members) == 1 {
		z.Refuse(h, noGroup)
		return
	}
	var said event.Event = GroupSaid{Talker: h.Name, Words: words}
	z.Show(h, said)
	for _, m := range members {
		if m != h {
			z.ShowAs(m, event.Bystander, said)
		}
	}
}

// Lead takes a hero along a way, and then those of their followers who are free
// to come. Nobody follows into a bad ending, or with their last health.
func (z *Zone) Lead(h *Hero, verb *Verb, way string) {
	var followers []*Hero
	for _, f := range z.Near(h.Room) {
		if f.Leader == h.ID && f.Room == h.Room && !f.Away && !f.Fallen && z.Fights.Of(f) == nil {
			followers = append(followers, f)
		}
	}
	if followers != nil {
		z.together = append(followers, h)
		defer func() { z.together = nil }()
	}
	from, health, interrupted := h.Room, h.Health, len(z.result.Interrupted)
	verb.Do(z, h, way)
	went := h.Room != from && health > z.game.StepCost && len(z.result.Interrupted) == interrupted
	for _, ended := range z.result.Ended {
		went = ended.Outcome == Escaped || ended.Outcome == Won
	}
	for _, f := range followers {
		switch {
		case !went || z.Hero(f.ID) != f || f.Room != from:
		case f.Health <= z.game.StepCost:
			z.Refuse(f, "You stay behind, since a step after "+h.Name+" would take the last of your health.")
		default:
			z.Show(f, Followed{Leader: h.Name, Direction: Departure(h, content.SpellOut(wayOf(verb, way))).Direction})
			verb.Do(z, f, way)
			z.Alter(f)
		}
	}
}

func wayOf(verb *Verb, argument string) string {
	if verb.Args == "" {
		return verb.Name
	}
	return argument
}

// Following is a hero joining a group, or leaving it.
type Following struct {
	Hero   string `json:"hero"`
	Leader string `json:"leader"`
	Stops  bool   `json:"stops,omitempty"`
}

// Speaker lets a leader ignore one who would pester them with it.
func (e Following) Speaker() string { return e.Hero }

func (e Following) Text(v event.View) string {
	switch {
	case v == event.Actor && e.Stops:
		return "You stop following " + e.Leader + "."
	case v == event.Actor:
		return "You now follow " + e.Leader + ". Type unfollow to stop, or gsay to talk to the group."
	case e.Stops:
		return e.Hero + " stops following you."
	}
	return e.Hero + " now follows you."
}

// Followed is a step that a hero takes behind their leader.
type Followed struct {
	Leader    string `json:"leader"`
	Direction string `json:"direction,omitempty"` // never a magic word
}

func (e Followed) Text(event.View) string {
	return strings.TrimSpace("You follow "+e.Leader+" "+e.Direction) + "."
}

// A Roll lists a group, leader first.
type Roll struct {
	Members []Member `json:"members"`
}

// A Member is one hero of a Roll.
type Member struct {
	Name      string `json:"name"`
	Health    int    `json:"health"`
	MaxHealth int    `json:"max_health"`
	Place     string `json:"place"`
	Away      bool   `json:"away,omitempty"`
}

func (e Roll) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Roll) Blocks(event.View) []event.Block {
	var rows [][]event.Choice
	for _, m := range e.Members {
		if m.Away {
			m.Place += " (away)"
		}
		rows = append(rows, event.Row(m.Name, fmt.Sprintf("%d of %d health", m.Health, m.MaxHealth), m.Place))
	}
	return []event.Block{event.Heading(e.Members[0].Name + "'s group:"), event.Table(rows)}
}

// GroupSaid is talk within a group.
type GroupSaid struct {
	Talker string `json:"talker"`
	Words  string `json:"words"`
}

func (e GroupSaid) Speaker() string { return e.Talker }

func (e GroupSaid) Text(v event.View) string {
	if v == event.Actor {
		return "You tell the group: " + e.Words
	}
	return e.Talker + " tells the group: " + e.Words
}
