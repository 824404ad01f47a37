package social

import (
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

// MaxGroup is the most heroes that a group can have.
const MaxGroup = 32

func follow(z *game.Zone, h *game.Hero, name string) {
	leader := game.HeroNamed(z.Heroes, name)
	meansNobody := leader == nil && slices.Contains(z.Words.Synonyms("me", "self", "none", "nobody", "off"), text.Fold(name))
	stops := name == "" || leader == h || meansNobody
	switch {
	case stops && h.Leader == 0:
		z.Refuse(h, z.Words.Text("following_nobody"))
	case stops:
		unfollow(z, h)
		z.Ask(h)
	case h.Unseen:
		z.Refuse(h, z.Words.Text("staff_unseen_no_group"))
	case leader == nil:
		z.Refuse(h, z.Words.Text("follow_unknown", "name", name))
	case len(z.Group(leader))+len(z.Group(h)) > MaxGroup && z.Group(leader)[0] != z.Group(h)[0]:
		z.Refuse(h, z.Words.Text("group_full", "n", MaxGroup))
	default:
		Join(z, h, leader)
		z.Ask(h)
	}
}

func followNobody(z *game.Zone, h *game.Hero, _ string) { follow(z, h, "") }

// Join puts a hero and their followers in another hero's group. A leader who joins their own follower hands over the lead.
func Join(z *game.Zone, h, leader *game.Hero) {
	z.MarkStepChanged()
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
	z.MarkStepChanged()
	leader := z.Hero(h.Leader)
	h.Leader = 0
	z.Show(h, Following{Hero: h.Name, Leader: leader.Name, Stops: true})
	z.ShowAs(leader, event.Target, Following{Hero: h.Name, Leader: leader.Name, Stops: true})
}

func group(z *game.Zone, h *game.Hero, rest string) {
	members := z.Group(h)
	word, name := text.CutWord(rest)
	switch dropped := game.HeroNamed(members[1:], name); {
	case len(members) == 1 && len(h.Pets) == 0:
		z.Refuse(h, z.Words.Text("no_group"))
		return
	case word == "":
		z.Show(h, z.GroupList(members, h))
	case h.Leader == 0 && dropped != nil && z.Words.Meaning(text.Fold(word), "drop") == "drop":
		unfollow(z, dropped)
	default:
		z.Refuse(h, z.Words.Text("group_usage"))
		return
	}
	z.Ask(h)
}

func groupSay(z *game.Zone, h *game.Hero, words string) {
	members := z.Group(h)
	if len(members) == 1 {
		z.Refuse(h, z.Words.Text("no_group"))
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
