package social

import (
	"fmt"
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

func init() {
	event.Register[Following](event.Type{Name: "follow", Reach: event.Present})
	event.Register[GroupSaid](event.Type{Name: "gsay", Tone: event.Speech, Reach: event.Present})
}

var groupVerbs = []game.Verb{{
	Name: string(game.Follow), Args: "NAME", Group: "Friends", When: game.BetweenRounds, Run: follow,
	Help: "Joins the group of a hero in this game, and goes where they go: each step from your room, and each game that they start.",
}, {
	Name: string(game.Unfollow), Group: "Friends", When: game.BetweenRounds, Run: func(z *game.Zone, h *game.Hero, _ string) { follow(z, h, "") },
	Help: "Leaves the group that you follow.",
}, {
	Name: "group", Args: "[drop NAME]", Group: "Friends", Run: group,
	Help: "Lists your group, with each one's health and place. Its leader can drop a follower.",
}, {
	Name: "gsay", Aliases: []string{"gt", "gtell"}, Args: "TEXT", Group: "Talk", Takes: game.Speech, Run: groupSay,
	Help: "Speaks to your group, wherever in this game they are.",
}}

// MaxGroup is how many heroes one holds.
const MaxGroup = 32

const noGroup = "You are in no group. Type follow and the name of a hero in this game, or have them follow you."

func follow(z *game.Zone, h *game.Hero, name string) {
	leader := game.Named(z.Heroes, name)
	switch stops := name == "" || leader == h || leader == nil && slices.Contains([]string{"me", "self", "none", "nobody", "off"}, text.Fold(name)); {
	case stops && h.Leader == 0:
		z.Refuse(h, "You are following nobody. Type follow NAME to start.")
	case stops:
		unfollow(z, h)
		z.Ask(h)
	case leader == nil:
		z.Refuse(h, "Nobody called "+name+" is in this game. Type who, and join NAME to go to theirs.")
	case len(z.Group(leader))+len(z.Group(h)) > MaxGroup && z.Group(leader)[0] != z.Group(h)[0]:
		z.Refuse(h, fmt.Sprintf("A group holds at most %d heroes.", MaxGroup))
	default:
		Join(z, h, leader)
		z.Ask(h)
	}
}

// Join puts a hero, and any who follow them, in another's group. To follow one's own follower gives them the lead.
func Join(z *game.Zone, h, leader *game.Hero) {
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

func unfollow(z *game.Zone, h *game.Hero) {
	z.Changed()
	leader := z.Hero(h.Leader)
	h.Leader = 0
	z.Show(h, Following{Hero: h.Name, Leader: leader.Name, Stops: true})
	z.ShowAs(leader, event.Target, Following{Hero: h.Name, Leader: leader.Name, Stops: true})
}

func group(z *game.Zone, h *game.Hero, rest string) {
	members := z.Group(h)
	word, name := text.CutWord(rest)
	switch dropped := game.Named(members[1:], name); {
	case len(members) == 1:
		z.Refuse(h, noGroup)
		return
	case word == "":
		z.Show(h, z.GroupList(members, h))
	case h.Leader == 0 && dropped != nil && text.Fold(word) == "drop":
		unfollow(z, dropped)
	default:
		z.Refuse(h, "Type group to list yours. A hero joins it by typing follow, and its leader can type group drop NAME.")
		return
	}
	z.Ask(h)
}

func groupSay(z *game.Zone, h *game.Hero, words string) {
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
